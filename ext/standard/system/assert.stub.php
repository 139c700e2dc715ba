<?php

#[Deprecated(since: '8.3', message: 'as assert_options() is deprecated')] const ASSERT_ACTIVE = 1;
#[Deprecated(since: '8.3', message: 'as assert_options() is deprecated')] const ASSERT_CALLBACK = 2;
#[Deprecated(since: '8.3', message: 'as assert_options() is deprecated')] const ASSERT_BAIL = 3;
#[Deprecated(since: '8.3', message: 'as assert_options() is deprecated')] const ASSERT_WARNING = 4;
#[Deprecated(since: '8.3', message: 'as assert_options() is deprecated')] const ASSERT_EXCEPTION = 5;

class AssertionError extends Error {}

function assert(mixed $assertion, Throwable|string|null $description = null): bool {}
#[Deprecated(since: '8.3')]
function assert_options(int $option, mixed $value = UNKNOWN): mixed {}
