<?php

#[Kiln\Pure, Kiln\Leaf]
function strtolower(string $string): string {}

#[Kiln\Pure, Kiln\Leaf]
function strtoupper(string $string): string {}

#[Kiln\Pure, Kiln\Leaf]
function ucfirst(string $string): string {}

#[Kiln\Pure, Kiln\Leaf]
function lcfirst(string $string): string {}

function ucwords(string $string, string $separators = " \t\r\n\f\v"): string {}

#[Kiln\Pure, Kiln\Leaf]
function str_rot13(string $string): string {}

function str_increment(string $string): string {}

function str_decrement(string $string): string {}
