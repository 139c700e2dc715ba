--TEST--
Trees stay consistent under random changes through the Dom namespace, while objects come and go
--FILE--
<?php
function pick(mixed ...$choices): mixed
{
    return $choices[mt_rand(0, count($choices) - 1)];
}

function parts(): array
{
    $d = Dom\XMLDocument::createFromString('<!DOCTYPE r [<!ENTITY e "<x>in</x>"><!ENTITY t "text"><!ENTITY loop "&loop;"><!NOTATION n SYSTEM "n"><!ATTLIST g id ID #IMPLIED>]>'
        . '<r xmlns:p="urn:p" a="&t;"><p:b p:c="2" xml:id="i">t&e;<!--c--><e xmlns="urn:d"><f/></e></p:b><g id="3"/><?pi d?></r>',
        pick(0, LIBXML_COMPACT, LIBXML_NOENT));
    $entity = $d->doctype->entities['e'];
    return [$d, $d->doctype, $entity, $entity->firstChild, $d->doctype->notations[0], $d->createDocumentFragment(),
        $d->createEntityReference(pick('e', 'amp')), ...(new Dom\XPath($d))->query('/r/descendant-or-self::node() | //@*')];
}

function change(array $nodes): mixed
{
    [$a, $b, $c] = [pick(...$nodes), pick(...$nodes), pick(...$nodes)];
    $d = $c->ownerDocument ?? $c;
    $name = pick('a', 'id', 'p:c', 'xml:id', 'xmlns', 'xmlns:p', 'p');
    $text = pick('', 'i', '3', '&t;', '&e;', '&loop;');
    $uri = pick(null, 'urn:p', 'urn:d', 'http://www.w3.org/2000/xmlns/');
    return match (mt_rand(0, 31)) {
        0, 1 => $a->appendChild($b),
        2 => $c->parentNode->insertBefore($b, $c),
        3 => $c->parentNode->replaceChild($b, $c),
        4 => $c->parentNode->removeChild($c),
        5 => pick(clone $a, $a->cloneNode(true)),
        6 => $d->importNode($a, true),
        7 => $d->adoptNode($a),
        8 => $a->{pick('textContent', 'nodeValue', 'innerHTML', 'outerHTML', 'substitutedNodeValue')} = $text,
        9 => $a->setAttribute($name, $text),
        10 => $a->setAttributeNS($uri, $name, $text),
        11 => $a->{pick('removeAttribute', 'toggleAttribute')}($name),
        12 => $a->removeAttributeNS($uri, $name),
        13 => $a->setAttributeNode($b),
        14 => pick($d->createElementNS($uri, $name), $d->createAttributeNS($uri, $name)),
        15 => $a->rename($uri, $name),
        16, 17 => $a->{pick('append', 'prepend', 'before', 'after', 'replaceWith', 'replaceChildren')}($b, 's', $c),
        18 => $a->insertAdjacentElement(pick(...Dom\AdjacentPosition::cases()), $b),
        19 => $a->normalize(),
        20 => $a->splitText(1),
        21 => [$a->setIdAttribute('a', true), $d->getElementById($text)][1],
        22, 23 => $a->{pick('firstChild', 'lastChild', 'nextSibling', 'parentNode')},
        24 => [$d->saveXML($c), $a->getDescendantNamespaces(), $a->C14N(), $a->getNodePath(), $a->baseURI, print_r($a, true)],
        25 => (new Dom\XPath($d))->query(pick('id("3")', '..', 'following::node()', './/@*'), $c)[0],
        26 => [$d->validate(), $a->isEqualNode($b), $a->compareDocumentPosition($b)],
        27 => $a->appendXML('<p:q xmlns:p="urn:p" xml:id="z">&t;</p:q>'),
        28 => simplexml_import_dom($a)->{pick('f', 'g')}[pick(0, 1, 'id')] = $text,
        29 => (function ($x) { unset($x->{pick('e', 'g')}, $x['id'], $x[pick(0, 1)]); })(simplexml_import_dom($a)),
        30 => [json_encode($x = clone simplexml_import_dom($a)), Dom\import_simplexml($x)][1],
        31 => $a->querySelector(pick('f', ':has(+ *)', '* > :nth-child(2n)')),
    };
}

function is_sound(Dom\Node $node): bool
{
    $previous = null;
    $is_parent = $node instanceof Dom\Element || $node instanceof Dom\Attr || $node instanceof Dom\Document;
    foreach ($is_parent ? $node->childNodes : [] as $child) {
        $document = $node instanceof Dom\Document ? $node : $node->ownerDocument;
        if ($child->parentNode !== $node || $child->previousSibling !== $previous || $child->ownerDocument !== $document) {
            return false;
        }
        $previous = $child;
    }
    return !$is_parent || $node->lastChild === $previous;
}

error_reporting(0);
$unsound = $made = 0;
for ($seed = 0; $seed < ($argv[1] ?? 100); $seed++) {
    mt_srand($seed);
    $nodes = array_values(array_filter([...parts(), ...parts()]));
    for ($step = 0; $step < 100 && count($nodes) > 3; $step++) {
        try {
            $nodes[] = change($nodes);
            $made++;
        } catch (Error | Exception) {
        }
        array_splice($nodes, mt_rand(0, 2 * count($nodes)), 1);
        $nodes = array_values(array_filter($nodes, fn($node) => $node instanceof Dom\Node));
    }
    $unsound += count($nodes) - count(array_filter($nodes, is_sound(...)));
}
var_dump($unsound, $made > 1000);
--EXPECT--
int(0)
bool(true)
