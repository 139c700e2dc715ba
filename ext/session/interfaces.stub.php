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
