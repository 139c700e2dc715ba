<?php

function serialize(mixed $value): string {}

function unserialize(string $data, array $options = []): mixed {}

#[AllowDynamicProperties, Kiln\Native]
final class __PHP_Incomplete_Class {}
