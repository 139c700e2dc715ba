<?php

const IMAGETYPE_UNKNOWN = 0;
const IMAGETYPE_GIF = 1;
const IMAGETYPE_JPEG = 2;
const IMAGETYPE_PNG = 3;
const IMAGETYPE_PSD = 5;
const IMAGETYPE_BMP = 6;
const IMAGETYPE_TIFF_II = 7;
const IMAGETYPE_TIFF_MM = 8;
const IMAGETYPE_ICO = 17;
const IMAGETYPE_WEBP = 18;

function getimagesize(#[Kiln\Path] string $filename, &$image_info = null): array|false {}
function getimagesizefromstring(string $string, &$image_info = null): array|false {}
