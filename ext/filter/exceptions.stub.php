<?php

namespace Filter;

#[\Kiln\NoDynamicProperties]
class FilterException extends \Exception {}

#[\Kiln\NoDynamicProperties]
class FilterFailedException extends FilterException {}
