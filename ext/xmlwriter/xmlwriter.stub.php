<?php

function xmlwriter_open_uri(#[Kiln\Path] string $uri): XMLWriter|false {}
function xmlwriter_open_memory(): XMLWriter|false {}
#[Kiln\Alias('XMLWriter::setIndent')]
function xmlwriter_set_indent(XMLWriter $writer, bool $enable): bool {}
#[Kiln\Alias('XMLWriter::setIndentString')]
function xmlwriter_set_indent_string(XMLWriter $writer, string $indentation): bool {}
#[Kiln\Alias('XMLWriter::startComment')]
function xmlwriter_start_comment(XMLWriter $writer): bool {}
#[Kiln\Alias('XMLWriter::endComment')]
function xmlwriter_end_comment(XMLWriter $writer): bool {}
#[Kiln\Alias('XMLWriter::startAttribute')]
function xmlwriter_start_attribute(XMLWriter $writer, string $name): bool {}
#[Kiln\Alias('XMLWriter::endAttribute')]
function xmlwriter_end_attribute(XMLWriter $writer): bool {}
#[Kiln\Alias('XMLWriter::writeAttribute')]
function xmlwriter_write_attribute(XMLWriter $writer, string $name, string $value): bool {}
#[Kiln\Alias('XMLWriter::startAttributeNs')]
function xmlwriter_start_attribute_ns(XMLWriter $writer, ?string $prefix, string $name, ?string $namespace): bool {}
#[Kiln\Alias('XMLWriter::writeAttributeNs')]
function xmlwriter_write_attribute_ns(XMLWriter $writer, ?string $prefix, string $name, ?string $namespace, string $value): bool {}
#[Kiln\Alias('XMLWriter::startElement')]
function xmlwriter_start_element(XMLWriter $writer, string $name): bool {}
#[Kiln\Alias('XMLWriter::endElement')]
function xmlwriter_end_element(XMLWriter $writer): bool {}
#[Kiln\Alias('XMLWriter::fullEndElement')]
function xmlwriter_full_end_element(XMLWriter $writer): bool {}
#[Kiln\Alias('XMLWriter::startElementNs')]
function xmlwriter_start_element_ns(XMLWriter $writer, ?string $prefix, string $name, ?string $namespace): bool {}
#[Kiln\Alias('XMLWriter::writeElement')]
function xmlwriter_write_element(XMLWriter $writer, string $name, ?string $content = null): bool {}
#[Kiln\Alias('XMLWriter::writeElementNs')]
function xmlwriter_write_element_ns(XMLWriter $writer, ?string $prefix, string $name, ?string $namespace, ?string $content = null): bool {}
#[Kiln\Alias('XMLWriter::startPi')]
function xmlwriter_start_pi(XMLWriter $writer, string $target): bool {}
#[Kiln\Alias('XMLWriter::endPi')]
function xmlwriter_end_pi(XMLWriter $writer): bool {}
#[Kiln\Alias('XMLWriter::writePi')]
function xmlwriter_write_pi(XMLWriter $writer, string $target, string $content): bool {}
#[Kiln\Alias('XMLWriter::startCdata')]
function xmlwriter_start_cdata(XMLWriter $writer): bool {}
#[Kiln\Alias('XMLWriter::endCdata')]
function xmlwriter_end_cdata(XMLWriter $writer): bool {}
#[Kiln\Alias('XMLWriter::writeCdata')]
function xmlwriter_write_cdata(XMLWriter $writer, string $content): bool {}
#[Kiln\Alias('XMLWriter::text')]
function xmlwriter_text(XMLWriter $writer, string $content): bool {}
#[Kiln\Alias('XMLWriter::writeRaw')]
function xmlwriter_write_raw(XMLWriter $writer, string $content): bool {}
#[Kiln\Alias('XMLWriter::startDocument')]
function xmlwriter_start_document(XMLWriter $writer, ?string $version = '1.0', ?string $encoding = null, ?string $standalone = null): bool {}
#[Kiln\Alias('XMLWriter::endDocument')]
function xmlwriter_end_document(XMLWriter $writer): bool {}
#[Kiln\Alias('XMLWriter::writeComment')]
function xmlwriter_write_comment(XMLWriter $writer, string $content): bool {}
#[Kiln\Alias('XMLWriter::startDtd')]
function xmlwriter_start_dtd(XMLWriter $writer, string $qualifiedName, ?string $publicId = null, ?string $systemId = null): bool {}
#[Kiln\Alias('XMLWriter::endDtd')]
function xmlwriter_end_dtd(XMLWriter $writer): bool {}
#[Kiln\Alias('XMLWriter::writeDtd')]
function xmlwriter_write_dtd(XMLWriter $writer, string $name, ?string $publicId = null, ?string $systemId = null, ?string $content = null): bool {}
#[Kiln\Alias('XMLWriter::startDtdElement')]
function xmlwriter_start_dtd_element(XMLWriter $writer, string $qualifiedName): bool {}
#[Kiln\Alias('XMLWriter::endDtdElement')]
function xmlwriter_end_dtd_element(XMLWriter $writer): bool {}
#[Kiln\Alias('XMLWriter::writeDtdElement')]
function xmlwriter_write_dtd_element(XMLWriter $writer, string $name, string $content): bool {}
#[Kiln\Alias('XMLWriter::startDtdAttlist')]
function xmlwriter_start_dtd_attlist(XMLWriter $writer, string $name): bool {}
#[Kiln\Alias('XMLWriter::endDtdAttlist')]
function xmlwriter_end_dtd_attlist(XMLWriter $writer): bool {}
#[Kiln\Alias('XMLWriter::writeDtdAttlist')]
function xmlwriter_write_dtd_attlist(XMLWriter $writer, string $name, string $content): bool {}
#[Kiln\Alias('XMLWriter::startDtdEntity')]
function xmlwriter_start_dtd_entity(XMLWriter $writer, string $name, bool $isParam): bool {}
#[Kiln\Alias('XMLWriter::endDtdEntity')]
function xmlwriter_end_dtd_entity(XMLWriter $writer): bool {}
#[Kiln\Alias('XMLWriter::writeDtdEntity')]
function xmlwriter_write_dtd_entity(XMLWriter $writer, string $name, string $content, bool $isParam = false, ?string $publicId = null, ?string $systemId = null, ?string $notationData = null): bool {}
#[Kiln\Alias('XMLWriter::outputMemory')]
function xmlwriter_output_memory(XMLWriter $writer, bool $flush = true): string {}
#[Kiln\Alias('XMLWriter::flush')]
function xmlwriter_flush(XMLWriter $writer, bool $empty = true): string|int {}

#[Kiln\Native]
class XMLWriter
{
    #[Kiln\Tentative] public function openUri(#[Kiln\Path] string $uri): bool {}
    public static function toUri(#[Kiln\Path] string $uri): static {}
    #[Kiln\Tentative] public function openMemory(): bool {}
    public static function toMemory(): static {}
    public static function toStream(#[Kiln\Resource] $stream): static {}
    #[Kiln\Tentative] public function setIndent(bool $enable): bool {}
    #[Kiln\Tentative] public function setIndentString(string $indentation): bool {}
    #[Kiln\Tentative] public function startComment(): bool {}
    #[Kiln\Tentative] public function endComment(): bool {}
    #[Kiln\Tentative] public function startAttribute(string $name): bool {}
    #[Kiln\Tentative] public function endAttribute(): bool {}
    #[Kiln\Tentative] public function writeAttribute(string $name, string $value): bool {}
    #[Kiln\Tentative] public function startAttributeNs(?string $prefix, string $name, ?string $namespace): bool {}
    #[Kiln\Tentative] public function writeAttributeNs(?string $prefix, string $name, ?string $namespace, string $value): bool {}
    #[Kiln\Tentative] public function startElement(string $name): bool {}
    #[Kiln\Tentative] public function endElement(): bool {}
    #[Kiln\Tentative] public function fullEndElement(): bool {}
    #[Kiln\Tentative] public function startElementNs(?string $prefix, string $name, ?string $namespace): bool {}
    #[Kiln\Tentative] public function writeElement(string $name, ?string $content = null): bool {}
    #[Kiln\Tentative] public function writeElementNs(?string $prefix, string $name, ?string $namespace, ?string $content = null): bool {}
    #[Kiln\Tentative] public function startPi(string $target): bool {}
    #[Kiln\Tentative] public function endPi(): bool {}
    #[Kiln\Tentative] public function writePi(string $target, string $content): bool {}
    #[Kiln\Tentative] public function startCdata(): bool {}
    #[Kiln\Tentative] public function endCdata(): bool {}
    #[Kiln\Tentative] public function writeCdata(string $content): bool {}
    #[Kiln\Tentative] public function text(string $content): bool {}
    #[Kiln\Tentative] public function writeRaw(string $content): bool {}
    #[Kiln\Tentative] public function startDocument(?string $version = '1.0', ?string $encoding = null, ?string $standalone = null): bool {}
    #[Kiln\Tentative] public function endDocument(): bool {}
    #[Kiln\Tentative] public function writeComment(string $content): bool {}
    #[Kiln\Tentative] public function startDtd(string $qualifiedName, ?string $publicId = null, ?string $systemId = null): bool {}
    #[Kiln\Tentative] public function endDtd(): bool {}
    #[Kiln\Tentative] public function writeDtd(string $name, ?string $publicId = null, ?string $systemId = null, ?string $content = null): bool {}
    #[Kiln\Tentative] public function startDtdElement(string $qualifiedName): bool {}
    #[Kiln\Tentative] public function endDtdElement(): bool {}
    #[Kiln\Tentative] public function writeDtdElement(string $name, string $content): bool {}
    #[Kiln\Tentative] public function startDtdAttlist(string $name): bool {}
    #[Kiln\Tentative] public function endDtdAttlist(): bool {}
    #[Kiln\Tentative] public function writeDtdAttlist(string $name, string $content): bool {}
    #[Kiln\Tentative] public function startDtdEntity(string $name, bool $isParam): bool {}
    #[Kiln\Tentative] public function endDtdEntity(): bool {}
    #[Kiln\Tentative] public function writeDtdEntity(string $name, string $content, bool $isParam = false, ?string $publicId = null, ?string $systemId = null, ?string $notationData = null): bool {}
    #[Kiln\Tentative] public function outputMemory(bool $flush = true): string {}
    #[Kiln\Tentative] public function flush(bool $empty = true): string|int {}
}
