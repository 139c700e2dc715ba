<?php

// It declares nothing. Programs ask whether it is loaded, to learn how mysqli and pdo_mysql behave.
