<?php

const STR_PAD_LEFT = 0;
const STR_PAD_RIGHT = 1;
const STR_PAD_BOTH = 2;

function str_repeat(string $string, int $times): string {}

function str_pad(string $string, int $length, string $pad_string = " ", int $pad_type = STR_PAD_RIGHT): string {}

function chunk_split(string $string, int $length = 76, string $separator = "\r\n"): string {}

function wordwrap(string $string, int $width = 75, string $break = "\n", bool $cut_long_words = false): string {}

#[Kiln\Pure, Kiln\Leaf]
function nl2br(string $string, bool $use_xhtml = true): string {}
