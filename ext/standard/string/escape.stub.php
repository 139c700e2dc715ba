<?php

#[Kiln\Pure, Kiln\Leaf]
function addslashes(string $string): string {}

#[Kiln\Pure, Kiln\Leaf]
function stripslashes(string $string): string {}

function addcslashes(string $string, string $characters): string {}

#[Kiln\Pure, Kiln\Leaf]
function stripcslashes(string $string): string {}

#[Kiln\Pure, Kiln\Leaf]
function quotemeta(string $string): string {}
