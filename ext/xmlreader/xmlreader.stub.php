<?php

#[Kiln\Native]
class XMLReader
{
    public const int NONE = 0;
    public const int ELEMENT = 1;
    public const int ATTRIBUTE = 2;
    public const int TEXT = 3;
    public const int CDATA = 4;
    public const int ENTITY_REF = 5;
    public const int ENTITY = 6;
    public const int PI = 7;
    public const int COMMENT = 8;
    public const int DOC = 9;
    public const int DOC_TYPE = 10;
    public const int DOC_FRAGMENT = 11;
    public const int NOTATION = 12;
    public const int WHITESPACE = 13;
    public const int SIGNIFICANT_WHITESPACE = 14;
    public const int END_ELEMENT = 15;
    public const int END_ENTITY = 16;
    public const int XML_DECLARATION = 17;
    public const int LOADDTD = 1;
    public const int DEFAULTATTRS = 2;
    public const int VALIDATE = 3;
    public const int SUBST_ENTITIES = 4;
    #[Kiln\Virtual] public int $attributeCount;
    #[Kiln\Virtual] public string $baseURI;
    #[Kiln\Virtual] public int $depth;
    #[Kiln\Virtual] public bool $hasAttributes;
    #[Kiln\Virtual] public bool $hasValue;
    #[Kiln\Virtual] public bool $isDefault;
    #[Kiln\Virtual] public bool $isEmptyElement;
    #[Kiln\Virtual] public string $localName;
    #[Kiln\Virtual] public string $name;
    #[Kiln\Virtual] public string $namespaceURI;
    #[Kiln\Virtual] public int $nodeType;
    #[Kiln\Virtual] public string $prefix;
    #[Kiln\Virtual] public string $value;
    #[Kiln\Virtual] public string $xmlLang;
    #[Kiln\Tentative] public function close(): true {}
    #[Kiln\Tentative] public function getAttribute(string $name): ?string {}
    #[Kiln\Tentative] public function getAttributeNo(int $index): ?string {}
    #[Kiln\Tentative] public function getAttributeNs(string $name, string $namespace): ?string {}
    #[Kiln\Tentative] public function getParserProperty(int $property): bool {}
    #[Kiln\Tentative] public function isValid(): bool {}
    #[Kiln\Tentative] public function lookupNamespace(string $prefix): ?string {}
    #[Kiln\Tentative] public function moveToAttribute(string $name): bool {}
    #[Kiln\Tentative] public function moveToAttributeNo(int $index): bool {}
    #[Kiln\Tentative] public function moveToAttributeNs(string $name, string $namespace): bool {}
    #[Kiln\Tentative] public function moveToElement(): bool {}
    #[Kiln\Tentative] public function moveToFirstAttribute(): bool {}
    #[Kiln\Tentative] public function moveToNextAttribute(): bool {}
    #[Kiln\Tentative] public function read(): bool {}
    #[Kiln\Tentative] public function next(?string $name = null): bool {}
    public static function open(#[Kiln\Path] string $uri, #[Kiln\Path] ?string $encoding = null, int $flags = 0) {}
    public static function fromUri(#[Kiln\Path] string $uri, #[Kiln\Path] ?string $encoding = null, int $flags = 0): static {}
    public static function fromStream(#[Kiln\Resource] $stream, #[Kiln\Path] ?string $encoding = null, int $flags = 0, #[Kiln\Path] ?string $documentUri = null): static {}
    #[Kiln\Tentative] public function readInnerXml(): string {}
    #[Kiln\Tentative] public function readOuterXml(): string {}
    #[Kiln\Tentative] public function readString(): string {}
    #[Kiln\Tentative] public function setSchema(#[Kiln\Path] ?string $filename): bool {}
    #[Kiln\Tentative] public function setParserProperty(int $property, bool $value): bool {}
    #[Kiln\Tentative] public function setRelaxNGSchema(#[Kiln\Path] ?string $filename): bool {}
    #[Kiln\Tentative] public function setRelaxNGSchemaSource(?string $source): bool {}
    public static function XML(string $source, #[Kiln\Path] ?string $encoding = null, int $flags = 0) {}
    public static function fromString(string $source, #[Kiln\Path] ?string $encoding = null, int $flags = 0): static {}
    #[Kiln\Tentative] public function expand(?DOMNode $baseNode = null): DOMNode|false {}
}
