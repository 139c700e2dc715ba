<?php

#[Kiln\Pure] function hebrev(string $string, int $max_chars_per_line = 0): string {}
