<?php

interface SessionHandlerInterface
{
    #[Kiln\Tentative] public function open(string $path, string $name): bool;
    #[Kiln\Tentative] public function close(): bool;
    #[Kiln\Tentative] public function read(string $id): string|false;
    #[Kiln\Tentative] public function write(string $id, string $data): bool;
    #[Kiln\Tentative] public function destroy(string $id): bool;
    #[Kiln\Tentative] public function gc(int $max_lifetime): int|false;
}

interface SessionIdInterface
{
    #[Kiln\Tentative] public function create_sid(): string;
}

interface SessionUpdateTimestampHandlerInterface
{
    #[Kiln\Tentative] public function validateId(string $id): bool;
    #[Kiln\Tentative] public function updateTimestamp(string $id, string $data): bool;
}

class SessionHandler implements SessionHandlerInterface, SessionIdInterface
{
    #[Kiln\Tentative] public function open(string $path, string $name): bool {}
    #[Kiln\Tentative] public function close(): bool {}
    #[Kiln\Tentative] public function read(string $id): string|false {}
    #[Kiln\Tentative] public function write(string $id, string $data): bool {}
    #[Kiln\Tentative] public function destroy(string $id): bool {}
    #[Kiln\Tentative] public function gc(int $max_lifetime): int|false {}
    #[Kiln\Tentative] public function create_sid(): string {}
}

function session_set_save_handler($open, $close = UNKNOWN, callable $read = UNKNOWN, callable $write = UNKNOWN, callable $destroy = UNKNOWN, callable $gc = UNKNOWN, ?callable $create_sid = null, ?callable $validate_sid = null, ?callable $update_timestamp = null): bool {}
function session_register_shutdown(): void {}
