<?php

#[Kiln\Pure, Kiln\Leaf]
function soundex(string $string): string {}

function metaphone(string $string, int $max_phonemes = 0): string {}
