<?php

namespace Uri;

enum UriComparisonMode
{
    case IncludeFragment;
    case ExcludeFragment;
}

#[\Kiln\NoDynamicProperties]
class UriException extends \Exception
{
}

class UriError extends \Error
{
}

#[\Kiln\NoDynamicProperties]
class InvalidUriException extends UriException
{
}
