<?php

#[Kiln\NotSerializable]
class CURLFile
{
    public string $name = "";
    public string $mime = "";
    public string $postname = "";
    public function __construct(#[Kiln\Path] string $filename, ?string $mime_type = null, ?string $posted_filename = null) {}
    #[Kiln\Tentative]
    public function getFilename(): string {}
    #[Kiln\Tentative]
    public function getMimeType(): string {}
    #[Kiln\Tentative]
    public function getPostFilename(): string {}
    #[Kiln\Tentative]
    public function setMimeType(string $mime_type): void {}
    #[Kiln\Tentative]
    public function setPostFilename(string $posted_filename): void {}
}

class CURLStringFile
{
    public string $data;
    public string $postname;
    public string $mime;
    public function __construct(string $data, string $postname, string $mime = "application/octet-stream") {}
}

function curl_file_create(#[Kiln\Path] string $filename, ?string $mime_type = null, ?string $posted_filename = null): CURLFile {}
