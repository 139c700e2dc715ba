<?php
// The parsing is over by now. This walks what it made.
serialize([$_GET, $_POST, $_COOKIE, $_FILES, $_REQUEST]);
