<?php

namespace Random;

#[\Kiln\NoDynamicProperties]
class RandomError extends \Error {}

#[\Kiln\NoDynamicProperties]
class BrokenRandomEngineError extends RandomError {}

#[\Kiln\NoDynamicProperties]
class RandomException extends \Exception {}
