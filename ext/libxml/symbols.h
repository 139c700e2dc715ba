/* The part of libxml2 that is used, behind the table `xml2`. */
#pragma once

#include "vm/builtin/shared_library.h"

#include <libxml/HTMLparser.h>
#include <libxml/HTMLtree.h>
#include <libxml/SAX2.h>
#include <libxml/c14n.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <libxml/relaxng.h>
#include <libxml/uri.h>
#include <libxml/xinclude.h>
#include <libxml/xmlreader.h>
#include <libxml/xmlsave.h>
#include <libxml/xmlschemas.h>
#include <libxml/xmlschemastypes.h>
#include <libxml/xmlwriter.h>
#include <libxml/xpathInternals.h>

// clang-format off
#define XML2_SYMBOLS(X) \
    X(__xmlParserVersion) X(__xmlSaveNoEmptyTags) X(htmlCreateMemoryParserCtxt) X(htmlCtxtUseOptions) \
    X(htmlDocDumpMemoryFormat) X(htmlGetMetaEncoding) X(htmlNewParserCtxt) X(htmlNodeDumpFormatOutput) \
    X(htmlParseDocument) X(htmlSaveFileFormat) X(inputPush) X(valuePop) X(valuePush) X(xmlAddID) \
    X(xmlBufferCreate) X(xmlBufferEmpty) X(xmlBufferFree) X(xmlBufferSetAllocationScheme) \
    X(xmlC14NDocSaveTo) X(xmlC14NExecute) X(xmlCanonicPath) X(xmlCharEncCloseFunc) X(xmlCopyCharMultiByte) \
    X(xmlCopyDoc) X(xmlCopyDtd) X(xmlCreateIntSubset) X(xmlCreateMemoryParserCtxt) \
    X(xmlCreatePushParserCtxt) X(xmlCtxtUseOptions) X(xmlDictOwns) X(xmlDictSetLimit) X(xmlDocCopyNode) \
    X(xmlDocGetRootElement) X(xmlFindCharEncodingHandler) X(xmlFree) X(xmlFreeDoc) X(xmlFreeDtd) \
    X(xmlFreeNode) X(xmlFreeNs) X(xmlFreeNsList) X(xmlFreeParserCtxt) X(xmlFreeTextReader) \
    X(xmlFreeTextWriter) X(xmlFreeURI) X(xmlFreeValidCtxt) X(xmlGetDocEntity) X(xmlGetExternalEntityLoader) \
    X(xmlGetID) X(xmlGetIntSubset) X(xmlGetLastError) X(xmlGetLineNo) X(xmlGetNoNsProp) X(xmlGetNodePath) \
    X(xmlGetPredefinedEntity) X(xmlGetUTF8Char) X(xmlHasNsProp) X(xmlHashAddEntry2) X(xmlHashCreate) \
    X(xmlHashFree) X(xmlHashLookup) X(xmlHashLookup2) X(xmlHashScan) X(xmlHashSize) X(xmlInitParser) \
    X(xmlIsBlankNode) X(xmlIsID) X(xmlLoadExternalEntity) X(xmlMalloc) X(xmlNewCDataBlock) X(xmlNewDoc) \
    X(xmlNewDocComment) X(xmlNewDocFragment) X(xmlNewDocNode) X(xmlNewDocPI) X(xmlNewDocProp) \
    X(xmlNewDocText) X(xmlNewDocTextLen) X(xmlNewIOInputStream) X(xmlNewInputFromFile) X(xmlNewNs) \
    X(xmlNewParserCtxt) X(xmlNewProp) X(xmlNewReference) X(xmlNewStringInputStream) X(xmlNewTextWriter) \
    X(xmlNewTextWriterMemory) X(xmlNewValidCtxt) X(xmlNodeDumpOutput) X(xmlNodeGetBase) X(xmlNodeGetContent) \
    X(xmlNodeListGetString) X(xmlNodeSetContentLen) X(xmlNodeSetName) X(xmlOutputBufferClose) \
    X(xmlOutputBufferCreateFilenameDefault) X(xmlOutputBufferCreateIO) X(xmlOutputBufferFlush) \
    X(xmlOutputBufferWriteString) X(xmlParseBalancedChunkMemory) X(xmlParseChunk) X(xmlParseDocument) \
    X(xmlParseURI) X(xmlParserGetDirectory) X(xmlParserInputBufferCreateFilenameDefault) \
    X(xmlParserInputBufferCreateIO) X(xmlReadMemory) X(xmlReaderForFile) X(xmlReaderForIO) \
    X(xmlReaderForMemory) X(xmlReconciliateNs) X(xmlRelaxNGFree) X(xmlRelaxNGFreeParserCtxt) \
    X(xmlRelaxNGFreeValidCtxt) X(xmlRelaxNGInitTypes) X(xmlRelaxNGNewMemParserCtxt) \
    X(xmlRelaxNGNewParserCtxt) X(xmlRelaxNGNewValidCtxt) X(xmlRelaxNGParse) X(xmlRelaxNGSetParserErrors) \
    X(xmlRelaxNGSetValidErrors) X(xmlRelaxNGValidateDoc) X(xmlRemoveID) X(xmlResetLastError) X(xmlSaveClose) \
    X(xmlSaveDoc) X(xmlSaveFlush) X(xmlSaveSetEscape) X(xmlSaveToIO) X(xmlSchemaFree) \
    X(xmlSchemaFreeParserCtxt) X(xmlSchemaFreeValidCtxt) X(xmlSchemaInitTypes) \
    X(xmlSchemaNewMemParserCtxt) X(xmlSchemaNewParserCtxt) \
    X(xmlSchemaNewValidCtxt) X(xmlSchemaParse) X(xmlSchemaSetParserErrors) X(xmlSchemaSetValidErrors) \
    X(xmlSchemaSetValidOptions) X(xmlSchemaValidateDoc) X(xmlSearchNs) X(xmlSearchNsByHref) \
    X(xmlSetExternalEntityLoader) X(xmlSetGenericErrorFunc) X(xmlSetStructuredErrorFunc) X(xmlStopParser) \
    X(xmlStrdup) X(xmlStringLenGetNodeList) X(xmlStrncatNew) X(xmlSwitchToEncoding) \
    X(xmlTextReaderAttributeCount) X(xmlTextReaderConstBaseUri) X(xmlTextReaderConstLocalName) \
    X(xmlTextReaderConstName) X(xmlTextReaderConstNamespaceUri) X(xmlTextReaderConstPrefix) \
    X(xmlTextReaderConstValue) X(xmlTextReaderConstXmlLang) X(xmlTextReaderDepth) X(xmlTextReaderExpand) \
    X(xmlTextReaderGetAttribute) X(xmlTextReaderGetAttributeNo) X(xmlTextReaderGetAttributeNs) \
    X(xmlTextReaderGetParserProp) X(xmlTextReaderHasAttributes) X(xmlTextReaderHasValue) \
    X(xmlTextReaderIsDefault) X(xmlTextReaderIsEmptyElement) X(xmlTextReaderIsValid) \
    X(xmlTextReaderLookupNamespace) X(xmlTextReaderMoveToAttribute) X(xmlTextReaderMoveToAttributeNo) \
    X(xmlTextReaderMoveToAttributeNs) X(xmlTextReaderMoveToElement) X(xmlTextReaderMoveToFirstAttribute) \
    X(xmlTextReaderMoveToNextAttribute) X(xmlTextReaderNext) X(xmlTextReaderNodeType) X(xmlTextReaderRead) \
    X(xmlTextReaderReadInnerXml) X(xmlTextReaderReadOuterXml) X(xmlTextReaderReadString) \
    X(xmlTextReaderRelaxNGSetSchema) X(xmlTextReaderSchemaValidate) X(xmlTextReaderSetParserProp) \
    X(xmlTextWriterEndAttribute) X(xmlTextWriterEndCDATA) X(xmlTextWriterEndComment) X(xmlTextWriterEndDTD) \
    X(xmlTextWriterEndDTDAttlist) X(xmlTextWriterEndDTDElement) X(xmlTextWriterEndDTDEntity) \
    X(xmlTextWriterEndDocument) X(xmlTextWriterEndElement) X(xmlTextWriterEndPI) X(xmlTextWriterFlush) \
    X(xmlTextWriterFullEndElement) X(xmlTextWriterSetIndent) X(xmlTextWriterSetIndentString) \
    X(xmlTextWriterStartAttribute) X(xmlTextWriterStartAttributeNS) X(xmlTextWriterStartCDATA) \
    X(xmlTextWriterStartComment) X(xmlTextWriterStartDTD) X(xmlTextWriterStartDTDAttlist) \
    X(xmlTextWriterStartDTDElement) X(xmlTextWriterStartDTDEntity) X(xmlTextWriterStartDocument) \
    X(xmlTextWriterStartElement) X(xmlTextWriterStartElementNS) X(xmlTextWriterStartPI) \
    X(xmlTextWriterWriteAttribute) X(xmlTextWriterWriteAttributeNS) X(xmlTextWriterWriteCDATA) \
    X(xmlTextWriterWriteComment) X(xmlTextWriterWriteDTD) X(xmlTextWriterWriteDTDAttlist) \
    X(xmlTextWriterWriteDTDElement) X(xmlTextWriterWriteDTDEntity) X(xmlTextWriterWriteElement) \
    X(xmlTextWriterWriteElementNS) X(xmlTextWriterWritePI) X(xmlTextWriterWriteRaw) \
    X(xmlTextWriterWriteString) X(xmlURIUnescapeString) X(xmlUnlinkNode) X(xmlValidateDocument) \
    X(xmlValidateNCName) X(xmlValidateName) X(xmlValidateQName) X(xmlXIncludeProcessFlags) \
    X(xmlXPathCastToString) X(xmlXPathCompiledEval) X(xmlXPathContextSetCache) X(xmlXPathCtxtCompile) X(xmlXPathEvalExpr) X(xmlXPathFreeCompExpr) X(xmlXPathFreeContext) X(xmlXPathFreeObject) \
    X(xmlXPathFreeParserContext) X(xmlXPathNewBoolean) X(xmlXPathNewContext) X(xmlXPathNewNodeSet) \
    X(xmlXPathNewParserContext) X(xmlXPathNewString)
// clang-format on

SHARED_LIBRARY_DECLARE(xml2, XML2_SYMBOLS);
