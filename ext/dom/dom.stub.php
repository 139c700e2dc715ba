<?php

const XML_ELEMENT_NODE = 1;
const XML_ATTRIBUTE_NODE = 2;
const XML_TEXT_NODE = 3;
const XML_CDATA_SECTION_NODE = 4;
const XML_ENTITY_REF_NODE = 5;
const XML_ENTITY_NODE = 6;
const XML_PI_NODE = 7;
const XML_COMMENT_NODE = 8;
const XML_DOCUMENT_NODE = 9;
const XML_DOCUMENT_TYPE_NODE = 10;
const XML_DOCUMENT_FRAG_NODE = 11;
const XML_NOTATION_NODE = 12;
const XML_HTML_DOCUMENT_NODE = 13;
const XML_DTD_NODE = 14;
const XML_ELEMENT_DECL_NODE = 15;
const XML_ATTRIBUTE_DECL_NODE = 16;
const XML_ENTITY_DECL_NODE = 17;
const XML_NAMESPACE_DECL_NODE = 18;
const XML_LOCAL_NAMESPACE = 18;
const XML_ATTRIBUTE_CDATA = 1;
const XML_ATTRIBUTE_ID = 2;
const XML_ATTRIBUTE_IDREF = 3;
const XML_ATTRIBUTE_IDREFS = 4;
const XML_ATTRIBUTE_ENTITY = 6;
const XML_ATTRIBUTE_NMTOKEN = 7;
const XML_ATTRIBUTE_NMTOKENS = 8;
const XML_ATTRIBUTE_ENUMERATION = 9;
const XML_ATTRIBUTE_NOTATION = 10;
#[Deprecated(since: '8.4', message: 'as it is no longer used')]
const DOM_PHP_ERR = 0;
const DOM_INDEX_SIZE_ERR = 1;
const DOMSTRING_SIZE_ERR = 2;
const DOM_HIERARCHY_REQUEST_ERR = 3;
const DOM_WRONG_DOCUMENT_ERR = 4;
const DOM_INVALID_CHARACTER_ERR = 5;
const DOM_NO_DATA_ALLOWED_ERR = 6;
const DOM_NO_MODIFICATION_ALLOWED_ERR = 7;
const DOM_NOT_FOUND_ERR = 8;
const DOM_NOT_SUPPORTED_ERR = 9;
const DOM_INUSE_ATTRIBUTE_ERR = 10;
const DOM_INVALID_STATE_ERR = 11;
const DOM_SYNTAX_ERR = 12;
const DOM_INVALID_MODIFICATION_ERR = 13;
const DOM_NAMESPACE_ERR = 14;
const DOM_INVALID_ACCESS_ERR = 15;
const DOM_VALIDATION_ERR = 16;

function dom_import_simplexml(object $node): DOMAttr|DOMElement {}

final class DOMException extends Exception
{
    public $code = 0;
}

interface DOMParentNode
{
    public function append(...$nodes): void;
    public function prepend(...$nodes): void;
    public function replaceChildren(...$nodes): void;
}

interface DOMChildNode
{
    public function remove(): void;
    public function before(...$nodes): void;
    public function after(...$nodes): void;
    public function replaceWith(...$nodes): void;
}

class DOMImplementation
{
    #[Kiln\Tentative] public function hasFeature(string $feature, string $version): bool {}
    public function createDocumentType(string $qualifiedName, string $publicId = '', string $systemId = '') {}
    #[Kiln\Tentative] public function createDocument(?string $namespace = null, string $qualifiedName = '', ?DOMDocumentType $doctype = null): DOMDocument {}
}

#[Kiln\Native]
class DOMNode
{
    public const int DOCUMENT_POSITION_DISCONNECTED = 1;
    public const int DOCUMENT_POSITION_PRECEDING = 2;
    public const int DOCUMENT_POSITION_FOLLOWING = 4;
    public const int DOCUMENT_POSITION_CONTAINS = 8;
    public const int DOCUMENT_POSITION_CONTAINED_BY = 16;
    public const int DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC = 32;
    #[Kiln\Virtual] public string $nodeName;
    #[Kiln\Virtual] public ?string $nodeValue;
    #[Kiln\Virtual] public int $nodeType;
    #[Kiln\Virtual] public ?DOMNode $parentNode;
    #[Kiln\Virtual] public ?DOMElement $parentElement;
    #[Kiln\Virtual] public DOMNodeList $childNodes;
    #[Kiln\Virtual] public ?DOMNode $firstChild;
    #[Kiln\Virtual] public ?DOMNode $lastChild;
    #[Kiln\Virtual] public ?DOMNode $previousSibling;
    #[Kiln\Virtual] public ?DOMNode $nextSibling;
    #[Kiln\Virtual] public ?DOMNamedNodeMap $attributes;
    #[Kiln\Virtual] public bool $isConnected;
    #[Kiln\Virtual] public ?DOMDocument $ownerDocument;
    #[Kiln\Virtual] public ?string $namespaceURI;
    #[Kiln\Virtual] public string $prefix;
    #[Kiln\Virtual] public ?string $localName;
    #[Kiln\Virtual] public ?string $baseURI;
    #[Kiln\Virtual] public string $textContent;
    public function appendChild(DOMNode $node) {}
    #[Kiln\Tentative] public function C14N(bool $exclusive = false, bool $withComments = false, ?array $xpath = null, ?array $nsPrefixes = null): string|false {}
    #[Kiln\Tentative] public function C14NFile(#[Kiln\Path] string $uri, bool $exclusive = false, bool $withComments = false, ?array $xpath = null, ?array $nsPrefixes = null): int|false {}
    public function cloneNode(bool $deep = false) {}
    #[Kiln\Tentative] public function getLineNo(): int {}
    #[Kiln\Tentative] public function getNodePath(): ?string {}
    #[Kiln\Tentative] public function hasAttributes(): bool {}
    #[Kiln\Tentative] public function hasChildNodes(): bool {}
    public function insertBefore(DOMNode $node, ?DOMNode $child = null) {}
    #[Kiln\Tentative] public function isDefaultNamespace(string $namespace): bool {}
    #[Kiln\Tentative] public function isSameNode(DOMNode $otherNode): bool {}
    public function isEqualNode(?DOMNode $otherNode): bool {}
    #[Kiln\Alias('DOMImplementation::hasFeature')]
    #[Kiln\Tentative] public function isSupported(string $feature, string $version): bool {}
    #[Kiln\Tentative] public function lookupNamespaceURI(?string $prefix): ?string {}
    #[Kiln\Tentative] public function lookupPrefix(string $namespace): ?string {}
    #[Kiln\Tentative] public function normalize(): void {}
    public function removeChild(DOMNode $child) {}
    public function replaceChild(DOMNode $node, DOMNode $child) {}
    public function contains(DOMNode|DOMNameSpaceNode|null $other): bool {}
    public function getRootNode(?array $options = null): DOMNode {}
    public function compareDocumentPosition(DOMNode $other): int {}
    public function __sleep(): array {}
    public function __wakeup(): void {}
}

#[Kiln\Native]
class DOMNameSpaceNode
{
    #[Kiln\Virtual] public string $nodeName;
    #[Kiln\Virtual] public ?string $nodeValue;
    #[Kiln\Virtual] public int $nodeType;
    #[Kiln\Virtual] public string $prefix;
    #[Kiln\Virtual] public ?string $localName;
    #[Kiln\Virtual] public ?string $namespaceURI;
    #[Kiln\Virtual] public bool $isConnected;
    #[Kiln\Virtual] public ?DOMDocument $ownerDocument;
    #[Kiln\Virtual] public ?DOMNode $parentNode;
    #[Kiln\Virtual] public ?DOMElement $parentElement;
    #[Kiln\Alias('DOMNode::__sleep')]
    public function __sleep(): array {}
    #[Kiln\Alias('DOMNode::__wakeup')]
    public function __wakeup(): void {}
}

class DOMDocumentFragment extends DOMNode implements DOMParentNode
{
    #[Kiln\Virtual] public ?DOMElement $firstElementChild;
    #[Kiln\Virtual] public ?DOMElement $lastElementChild;
    #[Kiln\Virtual] public int $childElementCount;
    public function __construct() {}
    #[Kiln\Tentative] public function appendXML(string $data): bool {}
    #[Kiln\Alias('DOMElement::append')]
    public function append(...$nodes): void {}
    #[Kiln\Alias('DOMElement::prepend')]
    public function prepend(...$nodes): void {}
    #[Kiln\Alias('DOMElement::replaceChildren')]
    public function replaceChildren(...$nodes): void {}
}

class DOMDocument extends DOMNode implements DOMParentNode
{
    #[Kiln\Virtual] public ?DOMDocumentType $doctype;
    #[Kiln\Virtual] public DOMImplementation $implementation;
    #[Kiln\Virtual] public ?DOMElement $documentElement;
    #[Kiln\Virtual] public ?string $actualEncoding;
    #[Kiln\Virtual] public ?string $encoding;
    #[Kiln\Virtual] public ?string $xmlEncoding;
    #[Kiln\Virtual] public bool $standalone;
    #[Kiln\Virtual] public bool $xmlStandalone;
    #[Kiln\Virtual] public ?string $version;
    #[Kiln\Virtual] public ?string $xmlVersion;
    #[Kiln\Virtual] public bool $strictErrorChecking;
    #[Kiln\Virtual] public ?string $documentURI;
    #[Kiln\Virtual] public mixed $config;
    #[Kiln\Virtual] public bool $formatOutput;
    #[Kiln\Virtual] public bool $validateOnParse;
    #[Kiln\Virtual] public bool $resolveExternals;
    #[Kiln\Virtual] public bool $preserveWhiteSpace;
    #[Kiln\Virtual] public bool $recover;
    #[Kiln\Virtual] public bool $substituteEntities;
    #[Kiln\Virtual] public ?DOMElement $firstElementChild;
    #[Kiln\Virtual] public ?DOMElement $lastElementChild;
    #[Kiln\Virtual] public int $childElementCount;
    public function __construct(string $version = '1.0', string $encoding = '') {}
    public function createAttribute(string $localName) {}
    public function createAttributeNS(?string $namespace, string $qualifiedName) {}
    public function createCDATASection(string $data) {}
    #[Kiln\Tentative] public function createComment(string $data): DOMComment {}
    #[Kiln\Tentative] public function createDocumentFragment(): DOMDocumentFragment {}
    public function createElement(string $localName, string $value = '') {}
    public function createElementNS(?string $namespace, string $qualifiedName, string $value = '') {}
    public function createEntityReference(string $name) {}
    public function createProcessingInstruction(string $target, string $data = '') {}
    #[Kiln\Tentative] public function createTextNode(string $data): DOMText {}
    #[Kiln\Tentative] public function getElementById(string $elementId): ?DOMElement {}
    #[Kiln\Alias('DOMElement::getElementsByTagName')]
    #[Kiln\Tentative] public function getElementsByTagName(string $qualifiedName): DOMNodeList {}
    #[Kiln\Alias('DOMElement::getElementsByTagNameNS')]
    #[Kiln\Tentative] public function getElementsByTagNameNS(?string $namespace, string $localName): DOMNodeList {}
    public function importNode(DOMNode $node, bool $deep = false) {}
    #[Kiln\Tentative] public function load(string $filename, int $options = 0): bool {}
    #[Kiln\Tentative] public function loadXML(string $source, int $options = 0): bool {}
    #[Kiln\Alias('DOMNode::normalize')]
    #[Kiln\Tentative] public function normalizeDocument(): void {}
    #[Kiln\Tentative] public function registerNodeClass(string $baseClass, ?string $extendedClass): true {}
    #[Kiln\Tentative] public function save(#[Kiln\Path] string $filename, int $options = 0): int|false {}
    #[Kiln\Tentative] public function loadHTML(string $source, int $options = 0): bool {}
    #[Kiln\Tentative] public function loadHTMLFile(#[Kiln\Path] string $filename, int $options = 0): bool {}
    #[Kiln\Tentative] public function saveHTML(?DOMNode $node = null): string|false {}
    #[Kiln\Tentative] public function saveHTMLFile(#[Kiln\Path] string $filename): int|false {}
    #[Kiln\Tentative] public function saveXML(?DOMNode $node = null, int $options = 0): string|false {}
    #[Kiln\Tentative] public function schemaValidate(string $filename, int $flags = 0): bool {}
    #[Kiln\Tentative] public function schemaValidateSource(string $source, int $flags = 0): bool {}
    #[Kiln\Tentative] public function relaxNGValidate(string $filename): bool {}
    #[Kiln\Tentative] public function relaxNGValidateSource(string $source): bool {}
    #[Kiln\Tentative] public function validate(): bool {}
    #[Kiln\Tentative] public function xinclude(int $options = 0): int|false {}
    #[Kiln\Tentative] public function adoptNode(DOMNode $node): DOMNode|false {}
    #[Kiln\Alias('DOMElement::append')]
    public function append(...$nodes): void {}
    #[Kiln\Alias('DOMElement::prepend')]
    public function prepend(...$nodes): void {}
    #[Kiln\Alias('DOMElement::replaceChildren')]
    public function replaceChildren(...$nodes): void {}
}

#[Kiln\Native]
class DOMNodeList implements IteratorAggregate, Countable
{
    #[Kiln\Virtual] public int $length;
    #[Kiln\Tentative] public function count(): int {}
    public function getIterator(): Iterator {}
    public function item(int $index) {}
}

#[Kiln\Native]
class DOMNamedNodeMap implements IteratorAggregate, Countable
{
    #[Kiln\Virtual] public int $length;
    #[Kiln\Tentative] public function getNamedItem(string $qualifiedName): ?DOMNode {}
    #[Kiln\Tentative] public function getNamedItemNS(?string $namespace, string $localName): ?DOMNode {}
    #[Kiln\Tentative] public function item(int $index): ?DOMNode {}
    #[Kiln\Alias('DOMNodeList::count')]
    #[Kiln\Tentative] public function count(): int {}
    #[Kiln\Alias('DOMNodeList::getIterator')]
    public function getIterator(): Iterator {}
}

class DOMCharacterData extends DOMNode implements DOMChildNode
{
    #[Kiln\Virtual] public string $data;
    #[Kiln\Virtual] public int $length;
    #[Kiln\Virtual] public ?DOMElement $previousElementSibling;
    #[Kiln\Virtual] public ?DOMElement $nextElementSibling;
    #[Kiln\Tentative] public function appendData(string $data): true {}
    public function substringData(int $offset, int $count) {}
    #[Kiln\Tentative] public function insertData(int $offset, string $data): bool {}
    #[Kiln\Tentative] public function deleteData(int $offset, int $count): bool {}
    #[Kiln\Tentative] public function replaceData(int $offset, int $count, string $data): bool {}
    #[Kiln\Alias('DOMElement::replaceWith')]
    public function replaceWith(...$nodes): void {}
    #[Kiln\Alias('DOMElement::remove')]
    public function remove(): void {}
    #[Kiln\Alias('DOMElement::before')]
    public function before(...$nodes): void {}
    #[Kiln\Alias('DOMElement::after')]
    public function after(...$nodes): void {}
}

class DOMAttr extends DOMNode
{
    #[Kiln\Virtual] public string $name;
    #[Kiln\Virtual] public bool $specified;
    #[Kiln\Virtual] public string $value;
    #[Kiln\Virtual] public ?DOMElement $ownerElement;
    #[Kiln\Virtual] public mixed $schemaTypeInfo;
    public function __construct(string $name, string $value = '') {}
    #[Kiln\Tentative] public function isId(): bool {}
}

class DOMElement extends DOMNode implements DOMParentNode, DOMChildNode
{
    #[Kiln\Virtual] public string $tagName;
    #[Kiln\Virtual] public string $className;
    #[Kiln\Virtual] public string $id;
    #[Kiln\Virtual] public mixed $schemaTypeInfo;
    #[Kiln\Virtual] public ?DOMElement $firstElementChild;
    #[Kiln\Virtual] public ?DOMElement $lastElementChild;
    #[Kiln\Virtual] public int $childElementCount;
    #[Kiln\Virtual] public ?DOMElement $previousElementSibling;
    #[Kiln\Virtual] public ?DOMElement $nextElementSibling;
    public function __construct(string $qualifiedName, ?string $value = null, string $namespace = '') {}
    #[Kiln\Tentative] public function getAttribute(string $qualifiedName): string {}
    public function getAttributeNames(): array {}
    #[Kiln\Tentative] public function getAttributeNS(?string $namespace, string $localName): string {}
    public function getAttributeNode(string $qualifiedName) {}
    public function getAttributeNodeNS(?string $namespace, string $localName) {}
    #[Kiln\Tentative] public function getElementsByTagName(string $qualifiedName): DOMNodeList {}
    #[Kiln\Tentative] public function getElementsByTagNameNS(?string $namespace, string $localName): DOMNodeList {}
    #[Kiln\Tentative] public function hasAttribute(string $qualifiedName): bool {}
    #[Kiln\Tentative] public function hasAttributeNS(?string $namespace, string $localName): bool {}
    #[Kiln\Tentative] public function removeAttribute(string $qualifiedName): bool {}
    #[Kiln\Tentative] public function removeAttributeNS(?string $namespace, string $localName): void {}
    public function removeAttributeNode(DOMAttr $attr) {}
    public function setAttribute(string $qualifiedName, string $value) {}
    #[Kiln\Tentative] public function setAttributeNS(?string $namespace, string $qualifiedName, string $value): void {}
    public function setAttributeNode(DOMAttr $attr) {}
    #[Kiln\Alias('DOMElement::setAttributeNode')]
    public function setAttributeNodeNS(DOMAttr $attr) {}
    #[Kiln\Tentative] public function setIdAttribute(string $qualifiedName, bool $isId): void {}
    #[Kiln\Tentative] public function setIdAttributeNS(string $namespace, string $qualifiedName, bool $isId): void {}
    #[Kiln\Tentative] public function setIdAttributeNode(DOMAttr $attr, bool $isId): void {}
    public function toggleAttribute(string $qualifiedName, ?bool $force = null): bool {}
    public function remove(): void {}
    public function before(...$nodes): void {}
    public function after(...$nodes): void {}
    public function replaceWith(...$nodes): void {}
    public function append(...$nodes): void {}
    public function prepend(...$nodes): void {}
    public function replaceChildren(...$nodes): void {}
    public function insertAdjacentElement(string $where, DOMElement $element): ?DOMElement {}
    public function insertAdjacentText(string $where, string $data): void {}
}

class DOMText extends DOMCharacterData
{
    #[Kiln\Virtual] public string $wholeText;
    public function __construct(string $data = '') {}
    #[Kiln\Tentative] public function isWhitespaceInElementContent(): bool {}
    #[Kiln\Alias('DOMText::isWhitespaceInElementContent')]
    #[Kiln\Tentative] public function isElementContentWhitespace(): bool {}
    public function splitText(int $offset) {}
}

class DOMComment extends DOMCharacterData
{
    public function __construct(string $data = '') {}
}

class DOMCdataSection extends DOMText
{
    public function __construct(string $data) {}
}

class DOMDocumentType extends DOMNode
{
    #[Kiln\Virtual] public string $name;
    #[Kiln\Virtual] public DOMNamedNodeMap $entities;
    #[Kiln\Virtual] public DOMNamedNodeMap $notations;
    #[Kiln\Virtual] public string $publicId;
    #[Kiln\Virtual] public string $systemId;
    #[Kiln\Virtual] public ?string $internalSubset;
}

class DOMNotation extends DOMNode
{
    #[Kiln\Virtual] public string $publicId;
    #[Kiln\Virtual] public string $systemId;
}

class DOMEntity extends DOMNode
{
    #[Kiln\Virtual] public ?string $publicId;
    #[Kiln\Virtual] public ?string $systemId;
    #[Kiln\Virtual] public ?string $notationName;
    #[Kiln\Virtual] public ?string $actualEncoding;
    #[Kiln\Virtual] public ?string $encoding;
    #[Kiln\Virtual] public ?string $version;
}

class DOMEntityReference extends DOMNode
{
    public function __construct(string $name) {}
}

class DOMProcessingInstruction extends DOMNode
{
    #[Kiln\Virtual] public string $target;
    #[Kiln\Virtual] public string $data;
    public function __construct(string $name, string $value = '') {}
}

#[Kiln\Native, Kiln\NotSerializable]
class DOMXPath
{
    #[Kiln\Virtual] public DOMDocument $document;
    #[Kiln\Virtual] public bool $registerNodeNamespaces;
    public function __construct(DOMDocument $document, bool $registerNodeNS = true) {}
    #[Kiln\Tentative] public function evaluate(string $expression, ?DOMNode $contextNode = null, bool $registerNodeNS = true): mixed {}
    #[Kiln\Tentative] public function query(string $expression, ?DOMNode $contextNode = null, bool $registerNodeNS = true): mixed {}
    #[Kiln\Tentative] public function registerNamespace(string $prefix, string $namespace): bool {}
    #[Kiln\Tentative] public function registerPhpFunctions(array|string|null $restrict = null): void {}
    public function registerPhpFunctionNS(#[Kiln\Path] string $namespaceURI, #[Kiln\Path] string $name, callable $callable): void {}
    public static function quote(string $str): string {}
}
