<?php

namespace Dom;

const INDEX_SIZE_ERR = 1;
const STRING_SIZE_ERR = 2;
const HIERARCHY_REQUEST_ERR = 3;
const WRONG_DOCUMENT_ERR = 4;
const INVALID_CHARACTER_ERR = 5;
const NO_DATA_ALLOWED_ERR = 6;
const NO_MODIFICATION_ALLOWED_ERR = 7;
const NOT_FOUND_ERR = 8;
const NOT_SUPPORTED_ERR = 9;
const INUSE_ATTRIBUTE_ERR = 10;
const INVALID_STATE_ERR = 11;
const SYNTAX_ERR = 12;
const INVALID_MODIFICATION_ERR = 13;
const NAMESPACE_ERR = 14;
const VALIDATION_ERR = 16;

function import_simplexml(object $node): Attr|Element {}

enum AdjacentPosition: string
{
    case BeforeBegin = 'beforebegin';
    case AfterBegin = 'afterbegin';
    case BeforeEnd = 'beforeend';
    case AfterEnd = 'afterend';
}

interface ParentNode
{
    public function append(Node|string ...$nodes): void;
    public function prepend(Node|string ...$nodes): void;
    public function replaceChildren(Node|string ...$nodes): void;
    public function querySelector(string $selectors): ?Element;
    public function querySelectorAll(string $selectors): NodeList;
}

interface ChildNode
{
    public function remove(): void;
    public function before(Node|string ...$nodes): void;
    public function after(Node|string ...$nodes): void;
    public function replaceWith(Node|string ...$nodes): void;
}

#[\Kiln\NotSerializable, \Kiln\NoDynamicProperties]
class Implementation
{
    public function createDocumentType(string $qualifiedName, string $publicId, string $systemId): DocumentType {}
    public function createDocument(?string $namespace, string $qualifiedName, ?DocumentType $doctype = null): XMLDocument {}
}

#[\Kiln\Native, \Kiln\NoDynamicProperties]
class Node
{
    public const int DOCUMENT_POSITION_DISCONNECTED = 1;
    public const int DOCUMENT_POSITION_PRECEDING = 2;
    public const int DOCUMENT_POSITION_FOLLOWING = 4;
    public const int DOCUMENT_POSITION_CONTAINS = 8;
    public const int DOCUMENT_POSITION_CONTAINED_BY = 16;
    public const int DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC = 32;
    #[\Kiln\Virtual] public int $nodeType;
    #[\Kiln\Virtual] public string $nodeName;
    #[\Kiln\Virtual] public string $baseURI;
    #[\Kiln\Virtual] public bool $isConnected;
    #[\Kiln\Virtual] public ?Document $ownerDocument;
    #[\Kiln\Virtual] public ?Node $parentNode;
    #[\Kiln\Virtual] public ?Element $parentElement;
    #[\Kiln\Virtual] public NodeList $childNodes;
    #[\Kiln\Virtual] public ?Node $firstChild;
    #[\Kiln\Virtual] public ?Node $lastChild;
    #[\Kiln\Virtual] public ?Node $previousSibling;
    #[\Kiln\Virtual] public ?Node $nextSibling;
    #[\Kiln\Virtual] public ?string $nodeValue;
    #[\Kiln\Virtual] public ?string $textContent;
    final private function __construct() {}
    #[\Kiln\Alias('DOMNode::getRootNode')]
    public function getRootNode(array $options = []): Node {}
    #[\Kiln\Alias('DOMNode::hasChildNodes')]
    public function hasChildNodes(): bool {}
    #[\Kiln\Alias('DOMNode::normalize')]
    public function normalize(): void {}
    #[\Kiln\Alias('DOMNode::cloneNode')]
    public function cloneNode(bool $deep = false): Node {}
    #[\Kiln\Alias('DOMNode::isEqualNode')]
    public function isEqualNode(?Node $otherNode): bool {}
    public function isSameNode(?Node $otherNode): bool {}
    #[\Kiln\Alias('DOMNode::compareDocumentPosition')]
    public function compareDocumentPosition(Node $other): int {}
    #[\Kiln\Alias('DOMNode::contains')]
    public function contains(?Node $other): bool {}
    public function lookupPrefix(?string $namespace): ?string {}
    public function lookupNamespaceURI(?string $prefix): ?string {}
    public function isDefaultNamespace(?string $namespace): bool {}
    public function insertBefore(Node $node, ?Node $child): Node {}
    public function appendChild(Node $node): Node {}
    public function replaceChild(Node $node, Node $child): Node {}
    public function removeChild(Node $child): Node {}
    #[\Kiln\Alias('DOMNode::getLineNo')]
    public function getLineNo(): int {}
    public function getNodePath(): string {}
    #[\Kiln\Alias('DOMNode::C14N')]
    public function C14N(bool $exclusive = false, bool $withComments = false, ?array $xpath = null, ?array $nsPrefixes = null): string|false {}
    #[\Kiln\Alias('DOMNode::C14NFile')]
    public function C14NFile(#[\Kiln\Path] string $uri, bool $exclusive = false, bool $withComments = false, ?array $xpath = null, ?array $nsPrefixes = null): int|false {}
    #[\Kiln\Alias('DOMNode::__sleep')]
    public function __sleep(): array {}
    #[\Kiln\Alias('DOMNode::__wakeup')]
    public function __wakeup(): void {}
}

#[\Kiln\NotSerializable, \Kiln\NoDynamicProperties]
final readonly class NamespaceInfo
{
    public ?string $prefix;
    public ?string $namespaceURI;
    public Element $element;
    #[\Kiln\Alias('Dom\Node::__construct')]
    private function __construct() {}
}

class DocumentFragment extends Node implements ParentNode
{
    #[\Kiln\Virtual] public HTMLCollection $children;
    #[\Kiln\Virtual] public ?Element $firstElementChild;
    #[\Kiln\Virtual] public ?Element $lastElementChild;
    #[\Kiln\Virtual] public int $childElementCount;
    #[\Kiln\Alias('DOMDocumentFragment::appendXML')]
    public function appendXml(string $data): bool {}
    #[\Kiln\Alias('DOMElement::append')]
    public function append(Node|string ...$nodes): void {}
    #[\Kiln\Alias('DOMElement::prepend')]
    public function prepend(Node|string ...$nodes): void {}
    #[\Kiln\Alias('DOMElement::replaceChildren')]
    public function replaceChildren(Node|string ...$nodes): void {}
    #[\Kiln\Alias('Dom\Element::querySelector')]
    public function querySelector(string $selectors): ?Element {}
    #[\Kiln\Alias('Dom\Element::querySelectorAll')]
    public function querySelectorAll(string $selectors): NodeList {}
}

abstract class Document extends Node implements ParentNode
{
    #[\Kiln\Virtual] public HTMLCollection $children;
    #[\Kiln\Virtual] public ?Element $firstElementChild;
    #[\Kiln\Virtual] public ?Element $lastElementChild;
    #[\Kiln\Virtual] public int $childElementCount;
    #[\Kiln\Virtual] public Implementation $implementation;
    #[\Kiln\Virtual] public string $URL;
    #[\Kiln\Virtual] public string $documentURI;
    #[\Kiln\Virtual] public string $characterSet;
    #[\Kiln\Virtual] public string $charset;
    #[\Kiln\Virtual] public string $inputEncoding;
    #[\Kiln\Virtual] public ?DocumentType $doctype;
    #[\Kiln\Virtual] public ?Element $documentElement;
    #[\Kiln\Virtual] public ?HTMLElement $body;
    #[\Kiln\Virtual] public ?HTMLElement $head;
    #[\Kiln\Virtual] public string $title;
    #[\Kiln\Alias('DOMElement::getElementsByTagName')]
    public function getElementsByTagName(string $qualifiedName): HTMLCollection {}
    #[\Kiln\Alias('DOMElement::getElementsByTagNameNS')]
    public function getElementsByTagNameNS(?string $namespace, string $localName): HTMLCollection {}
    #[\Kiln\Alias('Dom\Element::getElementsByClassName')]
    public function getElementsByClassName(string $classNames): HTMLCollection {}
    public function createElement(string $localName): Element {}
    public function createElementNS(?string $namespace, string $qualifiedName): Element {}
    #[\Kiln\Alias('DOMDocument::createDocumentFragment')]
    public function createDocumentFragment(): DocumentFragment {}
    #[\Kiln\Alias('DOMDocument::createTextNode')]
    public function createTextNode(string $data): Text {}
    public function createCDATASection(string $data): CDATASection {}
    #[\Kiln\Alias('DOMDocument::createComment')]
    public function createComment(string $data): Comment {}
    public function createProcessingInstruction(string $target, string $data): ProcessingInstruction {}
    public function importNode(?Node $node, bool $deep = false): Node {}
    #[\Kiln\Alias('DOMDocument::adoptNode')]
    public function adoptNode(Node $node): Node {}
    #[\Kiln\Alias('DOMDocument::createAttribute')]
    public function createAttribute(string $localName): Attr {}
    public function createAttributeNS(?string $namespace, string $qualifiedName): Attr {}
    #[\Kiln\Alias('DOMDocument::getElementById')]
    public function getElementById(string $elementId): ?Element {}
    public function registerNodeClass(string $baseClass, ?string $extendedClass): void {}
    #[\Kiln\Alias('DOMDocument::schemaValidate')]
    public function schemaValidate(string $filename, int $flags = 0): bool {}
    #[\Kiln\Alias('DOMDocument::schemaValidateSource')]
    public function schemaValidateSource(string $source, int $flags = 0): bool {}
    #[\Kiln\Alias('DOMDocument::relaxNGValidate')]
    public function relaxNgValidate(string $filename): bool {}
    #[\Kiln\Alias('DOMDocument::relaxNGValidateSource')]
    public function relaxNgValidateSource(string $source): bool {}
    #[\Kiln\Alias('DOMElement::append')]
    public function append(Node|string ...$nodes): void {}
    #[\Kiln\Alias('DOMElement::prepend')]
    public function prepend(Node|string ...$nodes): void {}
    #[\Kiln\Alias('DOMElement::replaceChildren')]
    public function replaceChildren(Node|string ...$nodes): void {}
    #[\Kiln\Alias('Dom\Document::importNode')]
    public function importLegacyNode(\DOMNode $node, bool $deep = false): Node {}
    #[\Kiln\Alias('Dom\Element::querySelector')]
    public function querySelector(string $selectors): ?Element {}
    #[\Kiln\Alias('Dom\Element::querySelectorAll')]
    public function querySelectorAll(string $selectors): NodeList {}
}

final class XMLDocument extends Document
{
    #[\Kiln\Virtual] public string $xmlEncoding;
    #[\Kiln\Virtual] public bool $xmlStandalone;
    #[\Kiln\Virtual] public string $xmlVersion;
    #[\Kiln\Virtual] public bool $formatOutput;
    public static function createEmpty(string $version = '1.0', string $encoding = 'UTF-8'): XMLDocument {}
    public static function createFromFile(#[\Kiln\Path] string $path, int $options = 0, #[\Kiln\Path] ?string $overrideEncoding = null): XMLDocument {}
    public static function createFromString(string $source, int $options = 0, #[\Kiln\Path] ?string $overrideEncoding = null): XMLDocument {}
    #[\Kiln\Alias('DOMDocument::createEntityReference')]
    public function createEntityReference(string $name): EntityReference {}
    #[\Kiln\Alias('DOMDocument::validate')]
    public function validate(): bool {}
    public function xinclude(int $options = 0): int {}
    #[\Kiln\Alias('DOMDocument::saveXML')]
    public function saveXml(?Node $node = null, int $options = 0): string|false {}
    #[\Kiln\Alias('DOMDocument::save')]
    public function saveXmlFile(#[\Kiln\Path] string $filename, int $options = 0): int|false {}
}

#[\Kiln\Native]
class NodeList implements \IteratorAggregate, \Countable
{
    #[\Kiln\Virtual] public int $length;
    #[\Kiln\Alias('DOMNodeList::count')]
    public function count(): int {}
    #[\Kiln\Alias('DOMNodeList::getIterator')]
    public function getIterator(): \Iterator {}
    #[\Kiln\Alias('DOMNodeList::item')]
    public function item(int $index): ?Node {}
}

#[\Kiln\Native]
class NamedNodeMap implements \IteratorAggregate, \Countable
{
    #[\Kiln\Virtual] public int $length;
    #[\Kiln\Alias('DOMNamedNodeMap::item')]
    public function item(int $index): ?Attr {}
    #[\Kiln\Alias('DOMNamedNodeMap::getNamedItem')]
    public function getNamedItem(string $qualifiedName): ?Attr {}
    #[\Kiln\Alias('DOMNamedNodeMap::getNamedItemNS')]
    public function getNamedItemNS(?string $namespace, string $localName): ?Attr {}
    #[\Kiln\Alias('DOMNodeList::count')]
    public function count(): int {}
    #[\Kiln\Alias('DOMNodeList::getIterator')]
    public function getIterator(): \Iterator {}
}

#[\Kiln\Native]
class DtdNamedNodeMap implements \IteratorAggregate, \Countable
{
    #[\Kiln\Virtual] public int $length;
    #[\Kiln\Alias('DOMNamedNodeMap::item')]
    public function item(int $index): Entity|Notation|null {}
    #[\Kiln\Alias('DOMNamedNodeMap::getNamedItem')]
    public function getNamedItem(string $qualifiedName): Entity|Notation|null {}
    #[\Kiln\Alias('DOMNamedNodeMap::getNamedItemNS')]
    public function getNamedItemNS(?string $namespace, string $localName): Entity|Notation|null {}
    #[\Kiln\Alias('DOMNodeList::count')]
    public function count(): int {}
    #[\Kiln\Alias('DOMNodeList::getIterator')]
    public function getIterator(): \Iterator {}
}

#[\Kiln\Native]
class HTMLCollection implements \IteratorAggregate, \Countable
{
    #[\Kiln\Virtual] public int $length;
    #[\Kiln\Alias('DOMNodeList::item')]
    public function item(int $index): ?Element {}
    public function namedItem(string $key): ?Element {}
    #[\Kiln\Alias('DOMNodeList::count')]
    public function count(): int {}
    #[\Kiln\Alias('DOMNodeList::getIterator')]
    public function getIterator(): \Iterator {}
}

class CharacterData extends Node implements ChildNode
{
    #[\Kiln\Virtual] public ?Element $previousElementSibling;
    #[\Kiln\Virtual] public ?Element $nextElementSibling;
    #[\Kiln\Virtual] public string $data;
    #[\Kiln\Virtual] public int $length;
    public function substringData(int $offset, int $count): string {}
    public function appendData(string $data): void {}
    public function insertData(int $offset, string $data): void {}
    public function deleteData(int $offset, int $count): void {}
    public function replaceData(int $offset, int $count, string $data): void {}
    #[\Kiln\Alias('DOMElement::remove')]
    public function remove(): void {}
    #[\Kiln\Alias('DOMElement::before')]
    public function before(Node|string ...$nodes): void {}
    #[\Kiln\Alias('DOMElement::after')]
    public function after(Node|string ...$nodes): void {}
    #[\Kiln\Alias('DOMElement::replaceWith')]
    public function replaceWith(Node|string ...$nodes): void {}
}

class Attr extends Node
{
    #[\Kiln\Virtual] public ?string $namespaceURI;
    #[\Kiln\Virtual] public ?string $prefix;
    #[\Kiln\Virtual] public string $localName;
    #[\Kiln\Virtual] public string $name;
    #[\Kiln\Virtual] public string $value;
    #[\Kiln\Virtual] public ?Element $ownerElement;
    #[\Kiln\Virtual] public bool $specified;
    #[\Kiln\Alias('DOMAttr::isId')]
    public function isId(): bool {}
    #[\Kiln\Alias('Dom\Element::rename')]
    public function rename(?string $namespaceURI, string $qualifiedName): void {}
}

class Element extends Node implements ParentNode, ChildNode
{
    #[\Kiln\Virtual] public ?string $namespaceURI;
    #[\Kiln\Virtual] public ?string $prefix;
    #[\Kiln\Virtual] public string $localName;
    #[\Kiln\Virtual] public string $tagName;
    #[\Kiln\Virtual] public HTMLCollection $children;
    #[\Kiln\Virtual] public ?Element $firstElementChild;
    #[\Kiln\Virtual] public ?Element $lastElementChild;
    #[\Kiln\Virtual] public int $childElementCount;
    #[\Kiln\Virtual] public ?Element $previousElementSibling;
    #[\Kiln\Virtual] public ?Element $nextElementSibling;
    #[\Kiln\Virtual] public string $id;
    #[\Kiln\Virtual] public string $className;
    #[\Kiln\Virtual] public TokenList $classList;
    #[\Kiln\Virtual] public NamedNodeMap $attributes;
    #[\Kiln\Virtual] public string $innerHTML;
    #[\Kiln\Virtual] public string $outerHTML;
    #[\Kiln\Virtual] public string $substitutedNodeValue;
    #[\Kiln\Alias('DOMNode::hasAttributes')]
    public function hasAttributes(): bool {}
    #[\Kiln\Alias('DOMElement::getAttributeNames')]
    public function getAttributeNames(): array {}
    public function getAttribute(string $qualifiedName): ?string {}
    public function getAttributeNS(?string $namespace, string $localName): ?string {}
    public function setAttribute(string $qualifiedName, string $value): void {}
    public function setAttributeNS(?string $namespace, string $qualifiedName, string $value): void {}
    public function removeAttribute(string $qualifiedName): void {}
    public function removeAttributeNS(?string $namespace, string $localName): void {}
    public function toggleAttribute(string $qualifiedName, ?bool $force = null): bool {}
    public function hasAttribute(string $qualifiedName): bool {}
    public function hasAttributeNS(?string $namespace, string $localName): bool {}
    public function getAttributeNode(string $qualifiedName): ?Attr {}
    public function getAttributeNodeNS(?string $namespace, string $localName): ?Attr {}
    public function setAttributeNode(Attr $attr): ?Attr {}
    #[\Kiln\Alias('Dom\Element::setAttributeNode')]
    public function setAttributeNodeNS(Attr $attr): ?Attr {}
    #[\Kiln\Alias('DOMElement::removeAttributeNode')]
    public function removeAttributeNode(Attr $attr): Attr {}
    #[\Kiln\Alias('DOMElement::getElementsByTagName')]
    public function getElementsByTagName(string $qualifiedName): HTMLCollection {}
    #[\Kiln\Alias('DOMElement::getElementsByTagNameNS')]
    public function getElementsByTagNameNS(?string $namespace, string $localName): HTMLCollection {}
    public function getElementsByClassName(string $classNames): HTMLCollection {}
    public function insertAdjacentElement(AdjacentPosition $where, Element $element): ?Element {}
    public function insertAdjacentText(AdjacentPosition $where, string $data): void {}
    public function insertAdjacentHTML(AdjacentPosition $where, string $string): void {}
    public function setIdAttribute(string $qualifiedName, bool $isId): void {}
    #[\Kiln\Alias('DOMElement::setIdAttributeNS')]
    public function setIdAttributeNS(?string $namespace, string $qualifiedName, bool $isId): void {}
    #[\Kiln\Alias('DOMElement::setIdAttributeNode')]
    public function setIdAttributeNode(Attr $attr, bool $isId): void {}
    #[\Kiln\Alias('DOMElement::remove')]
    public function remove(): void {}
    #[\Kiln\Alias('DOMElement::before')]
    public function before(Node|string ...$nodes): void {}
    #[\Kiln\Alias('DOMElement::after')]
    public function after(Node|string ...$nodes): void {}
    #[\Kiln\Alias('DOMElement::replaceWith')]
    public function replaceWith(Node|string ...$nodes): void {}
    #[\Kiln\Alias('DOMElement::append')]
    public function append(Node|string ...$nodes): void {}
    #[\Kiln\Alias('DOMElement::prepend')]
    public function prepend(Node|string ...$nodes): void {}
    #[\Kiln\Alias('DOMElement::replaceChildren')]
    public function replaceChildren(Node|string ...$nodes): void {}
    public function querySelector(string $selectors): ?Element {}
    public function querySelectorAll(string $selectors): NodeList {}
    public function closest(string $selectors): ?Element {}
    public function matches(string $selectors): bool {}
    public function getInScopeNamespaces(): array {}
    public function getDescendantNamespaces(): array {}
    public function rename(?string $namespaceURI, string $qualifiedName): void {}
}

class HTMLElement extends Element
{
}

class Text extends CharacterData
{
    #[\Kiln\Virtual] public string $wholeText;
    public function splitText(int $offset): Text {}
}

class Comment extends CharacterData
{
}

class CDATASection extends Text
{
}

class DocumentType extends Node implements ChildNode
{
    #[\Kiln\Virtual] public string $name;
    #[\Kiln\Virtual] public DtdNamedNodeMap $entities;
    #[\Kiln\Virtual] public DtdNamedNodeMap $notations;
    #[\Kiln\Virtual] public string $publicId;
    #[\Kiln\Virtual] public string $systemId;
    #[\Kiln\Virtual] public ?string $internalSubset;
    #[\Kiln\Alias('DOMElement::remove')]
    public function remove(): void {}
    #[\Kiln\Alias('DOMElement::before')]
    public function before(Node|string ...$nodes): void {}
    #[\Kiln\Alias('DOMElement::after')]
    public function after(Node|string ...$nodes): void {}
    #[\Kiln\Alias('DOMElement::replaceWith')]
    public function replaceWith(Node|string ...$nodes): void {}
}

class Notation extends Node
{
    #[\Kiln\Virtual] public string $publicId;
    #[\Kiln\Virtual] public string $systemId;
}

class Entity extends Node
{
    #[\Kiln\Virtual] public ?string $publicId;
    #[\Kiln\Virtual] public ?string $systemId;
    #[\Kiln\Virtual] public ?string $notationName;
}

class EntityReference extends Node
{
}

class ProcessingInstruction extends CharacterData
{
    #[\Kiln\Virtual] public string $target;
}

#[\Kiln\Native, \Kiln\NotSerializable]
final class XPath
{
    #[\Kiln\Virtual] public Document $document;
    #[\Kiln\Virtual] public bool $registerNodeNamespaces;
    #[\Kiln\Alias('DOMXPath::__construct')]
    public function __construct(Document $document, bool $registerNodeNS = true) {}
    #[\Kiln\Alias('DOMXPath::evaluate')]
    public function evaluate(string $expression, ?Node $contextNode = null, bool $registerNodeNS = true): NodeList|string|float|bool|null {}
    #[\Kiln\Alias('DOMXPath::query')]
    public function query(string $expression, ?Node $contextNode = null, bool $registerNodeNS = true): NodeList {}
    #[\Kiln\Alias('DOMXPath::registerNamespace')]
    public function registerNamespace(string $prefix, string $namespace): bool {}
    #[\Kiln\Alias('DOMXPath::registerPhpFunctions')]
    public function registerPhpFunctions(array|string|null $restrict = null): void {}
    #[\Kiln\Alias('DOMXPath::registerPhpFunctionNS')]
    public function registerPhpFunctionNS(#[\Kiln\Path] string $namespaceURI, #[\Kiln\Path] string $name, callable $callable): void {}
    #[\Kiln\Alias('DOMXPath::quote')]
    public static function quote(string $str): string {}
}

#[\Kiln\Native, \Kiln\NotSerializable, \Kiln\NoDynamicProperties]
final class TokenList implements \IteratorAggregate, \Countable
{
    #[\Kiln\Virtual] public int $length;
    #[\Kiln\Virtual] public string $value;
    #[\Kiln\Alias('Dom\Node::__construct')]
    private function __construct() {}
    public function item(int $index): ?string {}
    public function contains(string $token): bool {}
    public function add(string ...$tokens): void {}
    public function remove(string ...$tokens): void {}
    public function toggle(string $token, ?bool $force = null): bool {}
    public function replace(string $token, string $newToken): bool {}
    public function supports(string $token): bool {}
    public function count(): int {}
    #[\Kiln\Alias('DOMNodeList::getIterator')]
    public function getIterator(): \Iterator {}
}
