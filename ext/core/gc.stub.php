<?php

function gc_collect_cycles(): int {}
function gc_enable(): void {}
function gc_disable(): void {}
function gc_enabled(): bool {}
function gc_mem_caches(): int {}
function gc_status(): array {}
