<?php

function simplexml_load_file(#[Kiln\Path] string $filename, ?string $class_name = 'SimpleXMLElement', int $options = 0, string $namespace_or_prefix = '', bool $is_prefix = false): SimpleXMLElement|false {}
function simplexml_load_string(string $data, ?string $class_name = 'SimpleXMLElement', int $options = 0, string $namespace_or_prefix = '', bool $is_prefix = false): SimpleXMLElement|false {}
function simplexml_import_dom(object $node, ?string $class_name = 'SimpleXMLElement'): ?SimpleXMLElement {}

#[Kiln\Native, Kiln\NotSerializable]
class SimpleXMLElement implements Stringable, Countable, RecursiveIterator
{
    #[Kiln\Tentative] public function xpath(string $expression): array|false|null {}
    #[Kiln\Tentative] public function registerXPathNamespace(string $prefix, string $namespace): bool {}
    #[Kiln\Tentative] public function asXML(#[Kiln\Path] ?string $filename = null): string|bool {}
    #[Kiln\Alias('SimpleXMLElement::asXML')]
    #[Kiln\Tentative] public function saveXML(#[Kiln\Path] ?string $filename = null): string|bool {}
    #[Kiln\Tentative] public function getNamespaces(bool $recursive = false): array {}
    #[Kiln\Tentative] public function getDocNamespaces(bool $recursive = false, bool $fromRoot = true): array|false {}
    #[Kiln\Tentative] public function children(?string $namespaceOrPrefix = null, bool $isPrefix = false): ?SimpleXMLElement {}
    #[Kiln\Tentative] public function attributes(?string $namespaceOrPrefix = null, bool $isPrefix = false): ?SimpleXMLElement {}
    public function __construct(string $data, int $options = 0, bool $dataIsURL = false, string $namespaceOrPrefix = '', bool $isPrefix = false) {}
    #[Kiln\Tentative] public function addChild(string $qualifiedName, ?string $value = null, ?string $namespace = null): ?SimpleXMLElement {}
    #[Kiln\Tentative] public function addAttribute(string $qualifiedName, string $value, ?string $namespace = null): void {}
    #[Kiln\Tentative] public function getName(): string {}
    public function __toString(): string {}
    public function __debugInfo(): ?array {}
    #[Kiln\Tentative] public function count(): int {}
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Tentative] public function valid(): bool {}
    #[Kiln\Tentative] public function current(): SimpleXMLElement {}
    #[Kiln\Tentative] public function key(): string {}
    #[Kiln\Tentative] public function next(): void {}
    #[Kiln\Tentative] public function hasChildren(): bool {}
    #[Kiln\Tentative] public function getChildren(): ?SimpleXMLElement {}
}

class SimpleXMLIterator extends SimpleXMLElement
{
}
