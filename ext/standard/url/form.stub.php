<?php

function parse_str(string $string, &$result): void {}
