<?php
/** Prints on one line what each step gives or throws. */
function show(Closure ...$steps): void
{
    foreach ($steps as $step) {
        try {
            echo preg_replace('/\s*\n\s*/', ' ', json_encode(
                $step(),
                JSON_PRESERVE_ZERO_FRACTION | JSON_INVALID_UTF8_SUBSTITUTE | JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES
            )), "\n";
        } catch (Throwable $e) {
            echo get_class($e), '(', $e->getCode(), '): ', $e->getMessage(), "\n";
        }
    }
}

set_error_handler(function (int $level, string $message) {
    if (error_reporting() & $level) {
        echo $level === E_DEPRECATED ? 'Deprecated' : 'Warning', ": $message\n";
    }
});
