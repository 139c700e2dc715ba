--TEST--
Attributes are checked and constructed on demand, under their file's strictness
--FILE--
<?php
declare(strict_types=1);
#[Attribute(Attribute::TARGET_FUNCTION)]
class Route { function __construct(public string $path, public array $methods = []) {} }
#[Route('/a', methods: ['GET'])] function good() {}
#[Route(1)] function mistyped() {}
#[Route('/a'), Route('/b')] function repeated() {}
#[Route('/c')] class Misplaced {}
foreach ([new ReflectionFunction('good'), new ReflectionFunction('mistyped'), new ReflectionFunction('repeated'), new ReflectionClass('Misplaced')] as $owner) {
    try { echo json_encode($owner->getAttributes(Route::class)[0]->newInstance()), "\n"; }
    catch (Error $e) { echo explode(', called', $e->getMessage())[0], "\n"; }
}
--EXPECT--
{"path":"\/a","methods":["GET"]}
Route::__construct(): Argument #1 ($path) must be of type string, int given
Attribute "Route" must not be repeated
Attribute "Route" cannot target class (allowed targets: function)
