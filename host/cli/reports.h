/* The options that describe the engine, each as PHP code. A report's subject is $argv[1]. */
#pragma once

static const char report_modules[] =
    "$names = get_loaded_extensions();"
    "usort($names, 'strcasecmp');"
    "echo \"[PHP Modules]\\n\", implode(\"\\n\", $names), \"\\n\\n[Zend Modules]\\n\\n\";";

static const char report_everything[] = "phpinfo();";

static const char report_ini_files[] =
    "$quote = fn ($path) => $path === false ? '(none)' : \"\\\"$path\\\"\";"
    "echo 'Configuration File (php.ini) Path: ', $quote(PHP_CONFIG_FILE_PATH), PHP_EOL,"
    "    'Loaded Configuration File:         ', $quote(php_ini_loaded_file()), PHP_EOL,"
    "    'Scan for additional .ini files in: ', $quote(get_cfg_var('cfg_scan_dir')), PHP_EOL,"
    "    'Additional .ini files parsed:      ', php_ini_scanned_files() ?: '(none)', PHP_EOL;"
    "if ($missing = get_cfg_var('cfg_missing_extensions'))"
    "    echo 'Extensions that Kiln lacks:        ', $missing, PHP_EOL;";

/* The first prints what the second needs as its subject. */
static const char report_ini_defaults[] = "echo json_encode(ini_get_all(null, false));";
static const char report_ini_changes[] =
    "$quote = fn ($value) => $value === null ? '(none)' : \"\\\"$value\\\"\";"
    "$defaults = json_decode($argv[1], true);"
    "echo \"Non-default INI settings:\\n\";"
    "foreach (ini_get_all(null, false) as $name => $value)"
    "    if ($value !== $defaults[$name]) echo \"$name: \", $quote($defaults[$name]), ' -> ', "
    "$quote($value), PHP_EOL;";

#define REFLECTING(expression) \
    "try { echo " expression ", PHP_EOL; }" \
    "catch (ReflectionException $e) { echo 'Exception: ', $e->getMessage(), PHP_EOL; exit(1); }"

static const char report_function[] =
    REFLECTING("str_contains($argv[1], '::') ? ReflectionMethod::createFromMethodName($argv[1])"
               "                             : new ReflectionFunction($argv[1])");
static const char report_class[] = REFLECTING("new ReflectionClass($argv[1])");
static const char report_extension[] = REFLECTING("new ReflectionExtension($argv[1])");
static const char report_zend_extension[] = REFLECTING("new ReflectionZendExtension($argv[1])");

static const char report_extension_settings[] =
    "$name = $argv[1] === 'main' ? 'Core' : $argv[1];"
    "if (!extension_loaded($name)) { echo \"Extension '$name' not present.\\n\"; exit(1); }"
    "new ReflectionExtension($name)->info();";
