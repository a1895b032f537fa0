package io.firepanda.internal.excel;

import com.fasterxml.aalto.UncheckedStreamException;
import com.fasterxml.aalto.stax.InputFactoryImpl;
import io.firepanda.internal.io.format.DataFile;
import java.util.HashSet;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the XML that fastexcel will parse, with the same parser, for what it would misread in silence or
 * allocate without bound, and adds up the heap that it will take.
 */
final class ContentCheck {
    /** The root elements of the parts that fastexcel keeps in memory. Of a worksheet it keeps one row. */
    private static final Set<String> HELD_PARTS = Set.of("sst", "styleSheet", "workbook", "Relationships", "Types");

    private static final String STRICT_NAMESPACE = "http://purl.oclc.org/ooxml/spreadsheetml/main";
    private static final Pattern SHARED_INDEX = Pattern.compile("[0-9]{1,9}");
    private static final int MAX_COLUMN_LETTERS = 3;

    /** The shortest shared string is 17 bytes of XML, and 52 as an object in a list. */
    private static final int HEAP_PER_XML_BYTE = 3;

    /** About the heap of a cell, a merged range or a shared formula, without its text. */
    private static final int OBJECT_BYTES = 200;

    private final DataFile file;
    private final XMLInputFactory factory = new InputFactoryImpl();
    private final Set<String> roots = new HashSet<>();
    private long heldBytes;
    private long largestRowBytes;
    private boolean declaresSharedStrings;
    private long sharedStrings;
    private long lastSharedIndex = -1;

    ContentCheck(DataFile file) {
        this.file = file;
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    }

    /** Passes over any other part: a picture in SVG, for one, may well have a DOCTYPE. */
    void add(PartStream part) {
        XMLStreamReader xml;
        boolean hasDoctype = false;
        try {
            xml = factory.createXMLStreamReader(part);
            while (xml.next() != XMLStreamConstants.START_ELEMENT) {
                hasDoctype |= xml.getEventType() == XMLStreamConstants.DTD;
            }
        } catch (XMLStreamException | NoSuchElementException notXml) {
            return;
        }
        String root = xml.getLocalName();
        if (!root.equals("worksheet") && !HELD_PARTS.contains(root)) {
            return;
        } else if (hasDoctype) {
            throw file.corrupt(part.name() + " has a DOCTYPE, which a workbook may not have");
        } else if (STRICT_NAMESPACE.equals(xml.getNamespaceURI())) {
            throw Archive.unsupported(file, "a Strict Open XML workbook");
        }
        roots.add(root);
        try {
            if (root.equals("worksheet")) {
                checkSheet(xml);
            } else {
                heldBytes += HEAP_PER_XML_BYTE * part.statedSize();
                checkHeldPart(xml);
            }
        } catch (XMLStreamException | UncheckedStreamException e) {
            throw Archive.damaged(file, e);
        }
    }

    private void checkHeldPart(XMLStreamReader xml) throws XMLStreamException {
        while (xml.hasNext()) {
            if (xml.next() == XMLStreamConstants.START_ELEMENT) {
                String contentType = xml.getAttributeValue(null, "ContentType");
                declaresSharedStrings |= contentType != null && contentType.endsWith(".sharedStrings+xml");
                sharedStrings += xml.getLocalName().equals("si") ? 1 : 0;
            }
        }
    }

    private void checkSheet(XMLStreamReader xml) throws XMLStreamException {
        long rowBytes = 0;
        boolean isShared = false;
        while (xml.hasNext()) {
            if (xml.next() != XMLStreamConstants.START_ELEMENT) {
                rowBytes += xml.isCharacters() ? (long) HEAP_PER_XML_BYTE * xml.getTextLength() : 0;
                continue;
            }
            switch (xml.getLocalName()) {
                case "row" -> rowBytes = 0;
                case "c" -> {
                    checkColumn(xml.getAttributeValue(null, "r"));
                    isShared = "s".equals(xml.getAttributeValue(null, "t"));
                    rowBytes += OBJECT_BYTES;
                }
                case "v" -> {
                    if (isShared) {
                        addSharedIndex(xml.getElementText());
                    }
                }
                case "is" -> rowBytes += HEAP_PER_XML_BYTE * inlineLength(xml);
                case "f", "mergeCell" -> heldBytes += xml.getAttributeValue(null, "ref") == null ? 0 : OBJECT_BYTES;
                default -> {}
            }
            largestRowBytes = Math.max(largestRowBytes, rowBytes);
        }
    }

    /** fastexcel makes room in a row for every column up to a cell such as {@code ZZZZZZ1}. */
    private void checkColumn(@Nullable String reference) {
        int letters = 0;
        for (int at = 0; reference != null && at < reference.length(); at++) {
            letters += reference.charAt(at) >= 'A' ? 1 : 0;
        }
        if (letters > MAX_COLUMN_LETTERS) {
            throw Archive.exceeded(file, "it has a cell past the last column of a sheet");
        }
    }

    private void addSharedIndex(String index) {
        if (!index.isEmpty()) {
            lastSharedIndex = Math.max(
                    lastSharedIndex, SHARED_INDEX.matcher(index).matches() ? Long.parseLong(index) : Long.MAX_VALUE);
        }
    }

    /** fastexcel takes every character within an inline string for its text, even indentation and pronunciation. */
    private long inlineLength(XMLStreamReader xml) throws XMLStreamException {
        long length = 0;
        while (xml.next() != XMLStreamConstants.END_ELEMENT
                || !xml.getLocalName().equals("is")) {
            if (xml.isCharacters()
                    || (xml.isStartElement() && xml.getLocalName().equals("rPh"))) {
                throw Archive.unsupported(
                        file, "a workbook with indented XML or phonetic guides in its inline strings");
            } else if (xml.isStartElement() && xml.getLocalName().equals("t")) {
                while (xml.next() != XMLStreamConstants.END_ELEMENT) {
                    length += xml.hasText() && xml.getEventType() != XMLStreamConstants.ENTITY_REFERENCE
                            ? xml.getTextLength()
                            : 0;
                }
            }
        }
        return length;
    }

    /** Called after the last part. */
    Archive finish() {
        if (!roots.contains("workbook")) {
            throw Archive.unsupported(file, "a ZIP archive of another kind than .xlsx, such as .xlsb or .ods");
        } else if (lastSharedIndex >= (declaresSharedStrings ? sharedStrings : 0)) {
            // fastexcel would make up empty strings until it had enough.
            throw file.corrupt("the workbook is damaged (a cell refers to a shared string that is not there)");
        }
        // fastexcel gathers the packed file in pieces, and then joins them.
        return new Archive(file, roots.contains("styleSheet"), 2 * file.size() + heldBytes + largestRowBytes);
    }
}
