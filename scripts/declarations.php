<?php
// Prints, as JSON, what the engine that runs it declares: extension => kind => name => description.

declare(strict_types=1);

function describe_value(mixed $value): string
{
    return is_resource($value) ? 'resource' : var_export($value, true);
}

function describe_parameter(ReflectionParameter $parameter): string
{
    $text = ltrim($parameter->getType() . ' ')
        . ($parameter->isPassedByReference() ? ($parameter->canBePassedByValue() ? '&?' : '&') : '')
        . ($parameter->isVariadic() ? '...' : '')
        . '$' . $parameter->name;
    if (!$parameter->isDefaultValueAvailable()) {
        return $text . ($parameter->isOptional() && !$parameter->isVariadic() ? ' = UNKNOWN' : '');
    }
    return "$text = " . ($parameter->isDefaultValueConstant()
        ? $parameter->getDefaultValueConstantName()
        : describe_value(@$parameter->getDefaultValue()));
}

function describe_attributes(Reflector $reflector): string
{
    $text = '';
    foreach ($reflector->getAttributes() as $attribute) {
        $text .= '#[' . $attribute->getName() . json_encode($attribute->getArguments()) . '] ';
    }
    return $text;
}

function describe_modifiers(Reflector $reflector): string
{
    return ltrim(implode(' ', Reflection::getModifierNames($reflector->getModifiers())) . ' ');
}

function describe_function(ReflectionFunctionAbstract $function): string
{
    return describe_attributes($function)
        . ($function instanceof ReflectionMethod ? describe_modifiers($function) : '')
        . ($function->returnsReference() ? '&' : '')
        . '(' . implode(', ', array_map(describe_parameter(...), $function->getParameters())) . ')'
        . ($function->hasReturnType() ? ': ' . $function->getReturnType() : '')
        . ($function->hasTentativeReturnType() ? ': tentative ' . $function->getTentativeReturnType() : '');
}

function describe_class(ReflectionClass $class): string
{
    $interfaces = $class->getInterfaceNames();
    sort($interfaces);
    return describe_attributes($class) . describe_modifiers($class)
        . ($class->isInterface() ? 'interface' : ($class->isEnum() ? 'enum' : 'class'))
        . ($class->getParentClass() ? ' extends ' . $class->getParentClass()->name : '')
        . ($interfaces ? ' implements ' . implode(', ', $interfaces) : '');
}

/** @return iterable<string, string> Those that the class does not inherit. */
function describe_members(ReflectionClass $class): iterable
{
    $is_own = fn (Reflector $member): bool => $member->getDeclaringClass()->name === $class->name;
    foreach (array_filter($class->getMethods(), $is_own) as $method) {
        yield "$class->name::$method->name()" => describe_function($method);
    }
    foreach (array_filter($class->getProperties(), $is_own) as $property) {
        yield "$class->name::\$$property->name" => describe_modifiers($property) . $property->getType()
            . ($property->hasDefaultValue() ? ' = ' . describe_value($property->getDefaultValue()) : '');
    }
    foreach (array_filter($class->getReflectionConstants(), $is_own) as $constant) {
        yield "$class->name::$constant->name" => describe_attributes($constant) . describe_modifiers($constant)
            . $constant->getType() . ' = ' . describe_value(@$constant->getValue());
    }
}

function describe_extension(ReflectionExtension $extension): array
{
    $found = array_fill_keys(['functions', 'classes', 'members', 'constants', 'settings'], []);
    foreach ($extension->getFunctions() as $function) {
        $found['functions'][$function->name] = describe_function($function);
    }
    foreach ($extension->getClasses() as $name => $class) {
        $found['classes'][$name] = describe_class($class);
        $found['members'] += iterator_to_array(describe_members($class));
    }
    foreach ($extension->getConstants() as $name => $value) {
        $found['constants'][$name] = describe_attributes(new ReflectionConstant($name)) . describe_value($value);
    }
    foreach (array_intersect_key(ini_get_all(), $extension->getINIEntries()) as $name => $setting) {
        $found['settings'][$name] = describe_value($setting['global_value']) . ", access $setting[access]";
    }
    return $found;
}

$extensions = [];
foreach (get_loaded_extensions() as $name) {
    $extensions[$name] = describe_extension(new ReflectionExtension($name));
}
echo json_encode($extensions, JSON_FORCE_OBJECT | JSON_INVALID_UTF8_SUBSTITUTE | JSON_THROW_ON_ERROR);
