"""Makes a random PHP program from a seed.

A program runs the same code for some hundreds of turns, while its types, aliases, layouts and callees
change at chosen times. It always ends: loops are counted, and a function calls only those made before it.
Each program draws on a small random part of the grammar, so that the same few features meet often.
"""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from fuzzer import grammar

TURNS = 420  # enough to pass the usual thresholds
PLACEHOLDER = re.compile(r"<(?!=>)([^\s<>]+)>")
OPERATORS = {"compare": ["<", "<=", ">", ">=", "==", "!=", "===", "!=="], "shift": ["<<", ">>"],
             "spaceship": ["<=>"]}
HOLDERS = ["property", "property", "static", "global", "record", "element", "dynamic", "box"]
PARENTS = {"Base": None, "Loud": "Base", "Leaf": "Loud", "Hooked": "Base", "Magic": "Loud", "Twin": None}


@dataclass
class Node:
    """A statement or declaration: a line, what it encloses, and the line that closes it."""
    head: str
    children: list["Node"] = field(default_factory=list)
    tail: str = ""

    def lines(self, depth: int = 0) -> Iterator[str]:
        yield "    " * depth + self.head
        for child in self.children:
            yield from child.lines(depth + 1)
        if self.tail:
            yield "    " * depth + self.tail


def block(head: str, children: list[Node], tail: str = "}") -> Node:
    return Node(f"{head} {{".lstrip(), children, tail)


def source_of(program: list[Node]) -> str:
    return "<?php\n" + "".join(f"{line}\n" for node in program for line in node.lines())


def with_kinds(template: str, kind: str, array: str) -> str:
    kinds = {"K": kind, "A": array, "E": grammar.ELEMENT_KINDS.get(array, "any")}
    return re.sub(r"\b[KAE](?=>)", lambda match: kinds[match[0]], template)


@dataclass
class Parameter:
    kind: str
    name: str
    by_reference: bool
    is_optional: bool


@dataclass
class Signature:
    name: str
    result: str  # the kind that it returns, or yields
    parameters: list[Parameter]
    is_variadic: bool
    form: str  # function, method or generator


@dataclass
class Scope:
    """Where code is being generated."""
    callees: list[Signature]
    result: str | None = None  # the kind to return, if it may return
    has_this: bool = False
    yields: bool = False
    may_break: bool = False
    loop_depth: int = 0
    used: dict[str, str] = field(default_factory=dict)  # the kinds of its locals, by name
    newcomers: dict[str, str] = field(default_factory=dict)  # by kind


class Generator:
    def __init__(self, seed: int, turns: int, is_for_php: bool) -> None:
        self.turns = turns
        self.stand_ins = grammar.LIKE_PHP if is_for_php else {}
        self.random = random.Random(seed)
        self.kinds = self.some(grammar.KINDS, 2, 4) + self.some(["obj", "obj", "objs", "str", "rec"], 0, 2)
        self.classes = self.some(list(PARENTS), 1, 3) + ["Loud"]
        self.statements = self.some(grammar.STATEMENTS, 4, 14) + grammar.STATEMENTS[:4]
        self.conditions = self.some(grammar.CONDITIONS, 2, 8) + ["<when>"]
        self.fresh = {kind: self.some(forms, 1, 3) for kind, forms in grammar.FRESH.items()}
        generic = self.some(grammar.GENERIC_EXPRESSIONS, 1, 6)
        self.expressions = {kind: self.some(forms, 1, 8) + [re.sub(r"K>", f"{kind}>", g) for g in generic]
                            for kind, forms in grammar.EXPRESSIONS.items()}
        self.holders = self.some(HOLDERS, 1, 4)
        self.computed_names = self.random.choice([0, 0, 0, 0.3])
        compounds = [self.conditional, self.counted_loop, self.foreach, self.attempt, self.switch,
                     self.closure, self.jump, self.consume_generator]
        self.compounds = self.random.choices(compounds, k=4)
        self.oddness = self.random.choice([0, 0, 0.01, 0.04])
        self.hazards = self.random.choice([0, 0.2, 0.5])
        self.bursts = self.random.choice([0, 0, 0.2, 0.6])
        self.newcomers = self.random.choice([0, 0.2, 0.4])
        self.locality = self.random.choice([0.4, 0.6, 0.85])
        self.names_per_kind = self.random.randint(1, 3)
        self.names = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def some(self, items: list[str], least: int, most: int) -> list[str]:
        chosen = self.random.sample(items, min(len(items), self.random.randint(least, most)))
        return [self.stand_ins.get(item, item) for item in chosen]

    def new_name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    # Expressions

    def fill(self, template: str, scope: Scope, depth: int = 2) -> str:
        """Within one template, each <$kind> is the same local."""
        chosen: dict[str, str] = {}

        def expand(match: re.Match[str]) -> str:
            word = match[1]
            if word.startswith("$"):
                return chosen.setdefault(word, self.local(word[1:], scope))
            return self.placeholder(word, scope, depth)
        return PLACEHOLDER.sub(expand, template)

    def placeholder(self, word: str, scope: Scope, depth: int) -> str:
        form, _, kind = word.partition(":")
        if "|" in word or word in OPERATORS:
            return self.random.choice(OPERATORS.get(word) or word.split("|"))
        if word.startswith("@"):
            return self.place(word[1:], scope, depth)
        if form == "call":
            return self.call(kind, scope, depth)
        if word == "when":
            return self.when()
        if word in grammar.KINDS:
            return self.expression(word, scope, depth - 1)
        choices = {"fresh": self.fresh.get(kind), "key": grammar.KEYS.get(kind), "class": self.classes,
                   "odd": grammar.ODD, "cond": self.conditions if depth > 0 else ["<when>"]}[form]
        assert choices, word
        return self.fill(self.random.choice(choices), scope, depth - (form == "cond"))

    def when(self) -> str:
        """Early times catch eager compilation, and late ones the usual thresholds."""
        time = self.random.choice([1, 2, 3, 6, 15, 40, 100, 250, 300, 395])
        period = self.random.choice([2, 3, 7, 31])
        return self.random.choice([f"($t > {time})", f"($t == {time})", f"($t < {time})",
                                   f"($t % {period} == 1)", f"($t > {time} && $t % {period} == 0)"])

    def local(self, kind: str, scope: Scope) -> str:
        if kind in scope.newcomers and self.chance(0.4):
            return scope.newcomers[kind]
        name = f"${kind}{self.random.randrange(self.names_per_kind)}"
        scope.used[name] = kind
        return name

    def place(self, kind: str, scope: Scope, depth: int) -> str:
        holder = "local" if depth < 0 or self.chance(self.locality) else self.random.choice(self.holders)
        array = next((array for array, element in grammar.ELEMENT_KINDS.items() if element == kind), None)
        if holder == "property" and kind in grammar.PROPERTY_KINDS:
            owner = "$this" if scope.has_this and self.chance(0.7) else self.place("obj", scope, depth - 2)
            names = [kind, f"{{'{kind}' . substr($t, 9)}}"]
            return f"{owner}->{names[self.chance(self.computed_names)]}"
        if holder == "dynamic":
            return f"Shared::$bag->{kind}"
        if holder == "record" and kind in grammar.RECORD_KINDS:
            return f"{self.place('rec', scope, depth - 1)}['{kind}']"
        if holder == "box" and kind in grammar.RECORD_KINDS:
            box = self.local("box", scope) if self.chance(0.7) else "Shared::$bag->box"
            return f"{box}[{grammar.RECORD_KINDS.index(kind)}]"
        if holder == "element" and array:
            key = self.fill("<key:map>" if array == "map" else "<key:list>", scope)
            return f"{self.place(array, scope, depth - 1)}[{key}]"
        if holder == "static":
            return f"Shared::${kind}"
        return f"$GLOBALS['{kind}0']" if holder == "global" else self.local(kind, scope)

    def expression(self, kind: str, scope: Scope, depth: int) -> str:
        if depth >= 0 and self.chance(self.oddness):
            return self.fill(f"(<when> ? <odd> : <{kind}>)", scope, depth)
        if depth > 0 and self.chance(0.65):
            return self.fill(self.random.choice(self.expressions[kind]), scope, depth)
        if self.chance(0.25):
            return self.fill(f"<fresh:{kind}>", scope)
        place = self.place(kind, scope, max(depth, 0) + 1)
        return self.fill(f"({place} ?? <fresh:obj>)", scope) if place.endswith("->obj") else place

    def arguments(self, callee: Signature, scope: Scope, depth: int) -> str:
        texts = ["$t"]
        uses_names = False
        for parameter in callee.parameters:
            if parameter.is_optional and self.chance(0.4):
                uses_names = True
                continue
            sigil = "@" if parameter.by_reference else ""
            name = f"{parameter.name[1:]}: " if uses_names else ""
            texts.append(name + self.fill(f"<{sigil}{parameter.kind}>", scope, depth))
        if not uses_names and self.chance(0.7 if callee.is_variadic else 0.1):
            texts.append(self.fill(self.random.choice(["<any>", "<obj>, <str>", "...[<any>]"]), scope, depth))
        return ", ".join(texts)

    def call(self, kind: str, scope: Scope, depth: int) -> str:
        callees = [each for each in scope.callees
                   if each.form != "generator" and kind in (each.result, "any")]
        if not callees:
            return self.expression(kind, scope, 0)
        callee = self.random.choice(callees)
        receiver = ""
        if callee.form == "method":
            receiver = "$this->" if scope.has_this and self.chance(0.5) else self.fill("(<obj>)->", scope, 1)
        return f"{receiver}{callee.name}({self.arguments(callee, scope, depth)})"

    # Statements

    def simple(self, template: str, scope: Scope) -> Node:
        arrays = [kind for kind in self.kinds if kind in grammar.ELEMENT_KINDS] or ["ints", "objs"]
        template = with_kinds(template, self.random.choice(self.kinds), self.random.choice(arrays))
        return Node(self.fill(template, scope, self.random.choice([1, 2, 2, 3])))

    def body(self, scope: Scope, depth: int, most: int = 3) -> list[Node]:
        return [self.statement(scope, depth) for _ in range(self.random.randint(1, most))]

    def statement(self, scope: Scope, depth: int) -> Node:
        if depth > 0 and self.chance(self.newcomers):
            return self.newcomer(scope, depth)
        if scope.yields and self.chance(0.3):
            forms = ["yield <R>;", "<$any> = yield <str> => <R>;", "yield from [<R>, <R>];"]
            return self.simple(self.random.choice(forms).replace("R", scope.result or "any"), scope)
        if depth > 0 and self.chance(0.3):
            return self.random.choice(self.compounds)(scope, depth - 1)
        if depth > 0 and self.chance(self.bursts):
            return self.burst(scope)
        if depth > 0 and self.chance(self.hazards):
            return self.hazard(scope)
        if self.chance(0.03) and scope.result:
            template = self.random.choice(grammar.FRAME_STATEMENTS)
            return self.simple(template.replace("$kept", self.new_name("$kept")), scope)
        return self.simple(self.random.choice(self.statements), scope)

    def newcomer(self, scope: Scope, depth: int) -> Node:
        """A variable that starts as a copy, and that the statements after it use in place of another."""
        kind = self.random.choice(self.kinds)
        name = self.new_name("$new")
        first = Node(f"{name} = {self.place(kind, scope, 2)};")
        inner = replace(scope, newcomers={**scope.newcomers, kind: name})
        last = self.random.choice([f"show({name});", f"show({name}); unset({name});", f"unset({name});"])
        return block("", [first, *self.body(inner, depth - 1), Node(last)])

    def hazard(self, scope: Scope) -> Node:
        """Copies a value, changes where it came from, and then looks at both: borrowing must not show."""
        kind = self.random.choice(self.kinds)
        family = kind if kind in grammar.DISTURBANCES else "list" if kind in grammar.ELEMENT_KINDS else "any"
        place = max((self.place(kind, scope, 2) for _ in range(3)), key=len)
        part = self.random.choice(["", *grammar.PARTS.get(family, [])]) if self.chance(0.5) else ""
        # Overwriting an earlier value would release it, and that alone ends most borrowing.
        copy = self.new_name("$copy") if self.chance(0.8) else self.local("any" if part else kind, scope)
        changes = grammar.DISTURBANCES[family] * 2 + grammar.DISTURBANCES["any"]
        if (holder := re.match(r"\$([a-z]+)\d(?=\W)", place)) and holder[1] in grammar.FRESH:
            changes.append(f"{holder[0]} = <fresh:{holder[1]}>;")
        steps = ["P = <fresh:K>;"] * self.chance(0.7) + [f"{copy} = P{part};", self.random.choice(changes)]
        steps.append(self.random.choice([f"show({copy});", f"show([{copy}, P]);", f"<@any> = {copy};", ""]))
        steps += [f"unset({copy});"] * ("copy" in copy and self.chance(0.6))
        texts = [re.sub(r"\bP\b", place, with_kinds(step, kind, kind)) for step in steps if step]
        nodes = [Node(self.fill(text, scope, 1)) for text in texts]
        if self.chance(0.4):
            nodes.insert(self.random.randint(1, len(nodes)), self.statement(scope, 0))
        return block("", nodes)

    def burst(self, scope: Scope) -> Node:
        is_numeric = self.chance(0.5)
        words = {"V": grammar.BURST_NUMBERS + ([] if is_numeric else grammar.BURST_OTHERS * 2),
                 "S": self.some(grammar.BURST_PLACES, 1, 4), "L": self.some(grammar.BURST_LISTS, 1, 3),
                 "H": ["$h", "$g"]}
        templates = (self.some(grammar.BURST_STATEMENTS, 2, 7) + grammar.BURST_STORES
                     + grammar.BURST_ARITHMETIC * is_numeric)

        def expand(template: str) -> str:
            template = template.replace("P", self.random.choice(words["S"]))
            return re.sub(r"\b[VSLH]\b", lambda match: expand(self.random.choice(words[match[0]])), template)

        def steps(depth: int) -> list[Node]:
            heads = ["if ($t + $k & 1)", "for ($k = 0; $k < 5; $k++)"][:depth]
            return [block(self.random.choice(heads), steps(depth - 1)) if heads and self.chance(0.2)
                    else Node(self.fill(expand(self.random.choice(templates)), scope))
                    for _ in range(self.random.randint(1, 2 + 3 * depth))]
        return block("", [Node(self.fill(grammar.BURST_START, scope)), Node("show($t);"), *steps(2),
                          Node(grammar.BURST_END)])

    def conditional(self, scope: Scope, depth: int) -> Node:
        parts = [block(self.fill("if (<cond>)", scope, 3), self.body(scope, depth))]
        if self.chance(0.5):
            parts.append(block("else", self.body(scope, depth)))
        return block("", parts)

    def loop_body(self, scope: Scope, depth: int) -> list[Node]:
        inner = replace(scope, may_break=True, loop_depth=scope.loop_depth + 1)
        body = self.body(inner, depth if inner.loop_depth < 2 else 0)
        if self.chance(0.3):
            body.insert(self.random.randint(0, len(body)), self.jump(inner, 0))
        return body

    def counted_loop(self, scope: Scope, depth: int) -> Node:
        n = f"$n{scope.loop_depth}"
        turns = self.random.choice(["2", "4", "$t % 4", "5"])
        body = self.loop_body(scope, depth)
        if self.chance(0.5):
            body.append(self.simple(self.random.choice([f"<$int> += {n};", f"<@ints>[{n}] = <int>;"]), scope))
        if self.chance(0.2):
            return block(f"{n} = 0; do", body, f"}} while (++{n} < {turns});")
        return block(f"for ({n} = 0; {n} < {turns}; {n}++)", body)

    def foreach(self, scope: Scope, depth: int) -> Node:
        array, element = self.random.choice([*grammar.ELEMENT_KINDS.items(), ("rec", "any")])
        key = self.random.choice(["", "", "$key => ", f"{self.local('any', scope)} => "])
        source = self.random.choice(["{}"] * 4 + ["new Walk({})", "new ArrayIterator({})",
                                                  "(<when> ? new Walk({}) : [1])"])
        # PHP does not separate an array that is copied during a foreach by reference, and so goes on to
        # change the copy too. For PHP, such a loop gets a variable of its own. And it frees the old value
        # of the loop's variable while that still points to it, so the variable is unset first.
        own = self.new_name("$own") if self.stand_ins else ""
        by_reference = self.chance(0.2)
        variable = self.local(element, scope)
        start = f"{own} = <@{array}>; unset({variable}); " if own and by_reference else ""
        subject = (f"{own or f'<@{array}>'} as {key}&" if by_reference
                   else f"{source.format(f'<{array}>')} as {key}")
        n = f"$n{scope.loop_depth}"
        head = self.fill(f"{start}{n} = 0; foreach ({subject}{variable})", scope)
        return block(f"{head} {{ if (++{n} > 5) break;", self.loop_body(scope, depth), "} }")

    def consume_generator(self, scope: Scope, depth: int) -> Node:
        callees = [each for each in scope.callees if each.form == "generator"]
        if not callees:
            return self.foreach(scope, depth)
        callee = self.random.choice(callees)
        call = f"{callee.name}({self.arguments(callee, scope, 2)})"
        if self.chance(0.3):
            steps = self.fill("show($it->send(<any>)); <$any> = $it->current();", scope)
            return Node(f"$it = {call}; {steps}")
        return block(f"foreach ({call} as {self.local(callee.result, scope)})", self.loop_body(scope, 0))

    def attempt(self, scope: Scope, depth: int) -> Node:
        body = self.body(scope, depth)
        if self.chance(0.5):
            body.insert(self.random.randint(0, len(body)),
                        self.simple("if (<cond>) throw new Failure(<any>);", scope))
        parts = [block("try", body)]
        if self.chance(0.8):
            caught = self.random.choice(["Throwable $error", "Throwable", "Failure", "Error $error"])
            report = [Node("report($error);")] if "$" in caught else []
            parts.append(block(f"catch ({caught})", report + self.body(scope, 0, 2)))
        if len(parts) == 1 or self.chance(0.3):
            parts.append(block("finally", self.body(replace(scope, may_break=False), 0, 2)))
        return block("", parts)

    def switch(self, scope: Scope, depth: int) -> Node:
        subject, labels = self.random.choice([
            ("<int> % 8", ["0", "1", "2", "3", "4", "5", "7", "-1"]), ("<any>", ["0", "1", "2", "7", "255"]),
            ("<int>", ["1", "2", "3", "40", "100", "1000", "100000"]),
            ("<str>", ["'a'", "'b'", "'s'", "'c'", "'x'", "'v'", "'k'"]),
            ("<str>", ["'a'", "'abc'", "'s3'", "'xy'", "'xyxy'", "'b1'", "''"])])
        inner = replace(scope, may_break=False)
        heads = [f"case {label}:" for label in self.some(labels, 2, 8)] + ["default:"] * self.chance(0.6)
        cases = [Node(head, self.body(inner, 0, 1), "break;" if self.chance(0.7) else "") for head in heads]
        return block(self.fill(f"switch ({subject})", scope), cases)

    def closure(self, scope: Scope, depth: int) -> Node:
        inner = Scope([], "any", scope.has_this)
        # A closure that called one might never end.
        body = [node for node in self.body(inner, 0) if not re.search(r"\(\$t, |global", node.head)]
        scope.used.update(inner.used)
        captures = ", ".join(("&" if self.chance(0.3) else "") + name for name in inner.used)
        head = "$closure = function ($t, $x)" + (f" use ({captures})" if captures else "")
        [use] = self.some(["<@fn> = $closure;", "$closure($t, 1);", "<$K> = $closure($t, <K>);"], 1, 1)
        return block("", [block(head, body + [Node("return $x;")], "};"), *self.body(scope, 0, 2),
                          self.simple(use, scope)])

    def jump(self, scope: Scope, depth: int) -> Node:
        jumps = ["break;", "continue;"] * scope.may_break + [f"return <{scope.result}>;"] * bool(scope.result)
        if jumps:
            return self.simple(f"if (<cond>) {self.random.choice(jumps)}", scope)
        label = self.new_name("skip")
        return block(self.fill(f"if (<cond>) goto {label};", scope), self.body(scope, 0), f"}} {label}:")

    # Declarations

    def initializers(self, scope: Scope, given: list[str]) -> list[Node]:
        return [Node(self.fill(f"{name} = <fresh:{kind}>;", scope))
                for name, kind in list(scope.used.items()) if name not in given and not self.chance(0.02)]

    def hint(self, kind: str) -> str:
        return self.random.choice(grammar.HINTS.get(kind, grammar.ARRAY_HINTS)) if self.chance(0.3) else ""

    def signature(self, index: int) -> Signature:
        names = Scope([])
        for _ in range(self.random.randint(0, 4)):
            self.local(self.random.choice(self.kinds), names)
        required = self.random.randint(0, len(names.used) + 2)
        parameters = [Parameter(kind, name, self.chance(0.15), i >= required)
                      for i, (name, kind) in enumerate(names.used.items())]
        form = self.random.choice(["function", "function", "method", "method", "generator"])
        result = self.random.choice(self.kinds)
        return Signature(f"{form}{index}", result, parameters, self.chance(0.15), form)

    def heading(self, signature: Signature) -> str:
        texts = ["$t"]
        for each in signature.parameters:
            default = "new Loud(0)" if each.kind == "obj" else grammar.CONSTANTS[each.kind]
            hint = "" if each.is_optional and each.kind == "fn" else self.hint(each.kind)
            texts.append(f"{hint} {'&' * each.by_reference}{each.name}".strip() +
                         f" = {default}" * each.is_optional)
        hint = "" if signature.form == "generator" else self.hint(signature.result)
        return (f"function {signature.name}({', '.join(texts + ['...$rest'] * signature.is_variadic)})" +
                f": {hint}" * bool(hint))

    def function(self, heading: str, signature: Signature, callees: list[Signature]) -> Node:
        scope = Scope(callees, signature.result, signature.form == "method", signature.form == "generator")
        body = self.body(scope, 2, self.random.choice([1, 3, 6]))
        if scope.used and self.chance(0.4):
            body.append(Node(f"show([{', '.join(self.some(list(scope.used), 1, 4))}]);"))
        body.append(self.simple(f"{'yield' if scope.yields else 'return'} <{signature.result}>;", scope))
        return block(heading, self.initializers(scope, [each.name for each in signature.parameters]) + body)

    def properties(self, prefix: str, kinds: list[str]) -> list[Node]:
        types = {"int": "int", "num": "float", "str": "string", "obj": "?Thing", "any": "mixed", "fn": ""}
        return [Node(f"{prefix} {types.get(kind, 'array') * self.chance(0.4)} ${kind} = "
                     f"{grammar.CONSTANTS[kind]};") for kind in kinds]

    def actions(self, templates: list[str]) -> list[Node]:
        return [Node(self.fill(each, Scope([]))) for each in self.some(templates, 0, 2)]

    def members(self, name: str, inherited: list[Node]) -> list[Node]:
        members = [Node(f"const SIZE = {len(name) + self.random.randrange(9)};")]
        if not PARENTS[name]:
            born = "public readonly mixed $born;" if self.chance(0.5) else "public $born;"
            own = self.properties("public", grammar.PROPERTY_KINDS[::-1]) if name == "Twin" else inherited
            members += [Node("use Common;"), Node(born), *own]
        if name in ("Loud", "Twin"):
            members.append(block("function __destruct()", [Node("echo '~', spl_object_id($this), ' ';"),
                                                           *self.actions(grammar.DESTRUCTOR_ACTIONS)]))
        if name == "Hooked":
            kind, hooks = self.random.choice(list(grammar.HOOKS.items()))
            declaration = inherited[grammar.PROPERTY_KINDS.index(kind)].head.removesuffix(";")
            members.append(Node(f"{declaration} {{ {hooks} }}"))
        if name == "Magic":
            members += [Node(method) for method in grammar.MAGIC_METHODS]
        return members

    def declarations(self, signatures: list[Signature]) -> list[Node]:
        inherited = self.properties("public", grammar.PROPERTY_KINDS)
        classes = {name: block(f"class {name} " + (f"extends {parent}" if parent else "implements Thing"),
                               self.members(name, inherited)) for name, parent in PARENTS.items()}
        functions = []
        for index, signature in enumerate(signatures):
            heading, callees = self.heading(signature), signatures[max(0, index - 2):index]
            if signature.form != "method":
                functions.append(self.function(heading, signature, callees))
            for name in PARENTS if signature.form == "method" else []:
                if not PARENTS[name] or (name in self.classes and self.chance(0.6)):
                    classes[name].children.append(self.function(heading, signature, callees))
        make = Node(self.fill(grammar.MAKER, Scope([])))
        statics = [Node("static $now = 0, $bag;"), *self.properties("static", grammar.KINDS)]
        return [block("class Shared", statics), *classes.values(), make, *functions]

    def renewal(self) -> Node:
        """Shared state starts afresh now and then, so that it stays small."""
        targets = {"static": "Shared::${0}", "global": "$GLOBALS['{0}0']", "dynamic": "Shared::$bag->{0}"}
        lines = [Node(self.fill(f"{target.format(kind)} = <fresh:{kind}>;", Scope([])))
                 for holder, target in targets.items() if holder in self.holders for kind in grammar.KINDS]
        if "box" in self.holders:
            lines.append(Node(self.fill("Shared::$bag->box = <fresh:box>;", Scope([]))))
        return block("function renew($t)", [Node("Shared::$bag = new stdClass;"), *lines])

    def main_loop(self, signatures: list[Signature]) -> Node:
        scope = Scope(signatures)
        steps = self.body(scope, 2, 4)
        for callee in signatures[-2:]:
            step: Callable[[Scope, int], Node] = self.consume_generator if callee.form == "generator" else (
                lambda inner, _: self.simple(f"show(<call:{inner.callees[0].result}>);", inner))
            steps.insert(self.random.randint(0, len(steps)), step(replace(scope, callees=[callee]), 0))
        if scope.used:
            steps.append(Node(f"if ($t % 3 == 0) show([{', '.join(self.some(list(scope.used), 2, 5))}]);"))
        fresh = block(f"if ($t % {self.random.choice([1, 4, 9])} == 0)",
                      [Node("renew($t);"), *self.initializers(scope, [])])
        guarded = [block("try", [each], "} catch (Throwable $error) { report($error); }")
                   for each in [fresh, *steps]]
        loop = block(f"for ($t = 0; $t < {self.turns}; Shared::$now = ++$t)", guarded)
        in_fiber = "for (($fiber = new Fiber('main'))->start(); $fiber->isSuspended();) $fiber->resume();"
        start = in_fiber if self.chance(0.15) else "main();"
        return loop if self.chance(0.25) else block("function main()", [loop], f"}} {start}")

    def program(self) -> list[Node]:
        signatures = [self.signature(index) for index in range(self.random.randint(0, 4))]
        prelude = [Node(text.rstrip()) for text in re.split(r"\n(?=\w)", grammar.PRELUDE.strip())]
        handler = block("set_error_handler(function ($level, $message, $file, $line)",
                        [Node('echo "$message at $line\\n";'), *self.actions(grammar.HANDLER_ACTIONS)], "});")
        return [*prelude, *self.declarations(signatures), self.renewal(), *[handler] * self.chance(0.6),
                self.main_loop(signatures), Node(grammar.EPILOGUE)]


def generate(seed: int, turns: int = TURNS, is_for_php: bool = False) -> list[Node]:
    return Generator(seed, turns, is_for_php).program()
