<?php

const PATHINFO_DIRNAME = 1;
const PATHINFO_BASENAME = 2;
const PATHINFO_EXTENSION = 4;
const PATHINFO_FILENAME = 8;
const PATHINFO_ALL = 15;

#[Kiln\Pure, Kiln\Leaf]
function basename(string $path, string $suffix = ""): string {}

function dirname(string $path, int $levels = 1): string {}

#[Kiln\Pure, Kiln\Leaf]
function pathinfo(string $path, int $flags = PATHINFO_ALL): array|string {}
