package figment.format.annotation;

import figment.format.Disk;
import figment.format.FileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Parses XML files without loading external entities or DTDs. */
final class XmlFiles {
    private XmlFiles() {}

    static void parse(Path file, DefaultHandler handler) {
        try (InputStream in = Files.newInputStream(Disk.requireRegularFile(file))) {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
            factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
            factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
            factory.newSAXParser().parse(in, handler);
        } catch (SAXParseException e) {
            throw new FileException(file, "is corrupt at line " + e.getLineNumber() + ": " + e.getMessage(), e);
        } catch (SAXException e) {
            throw new FileException(file, "is corrupt: " + e.getMessage(), e);
        } catch (IOException e) {
            throw new FileException(file, e);
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns the name of the root element, and reads no further. */
    static String readRootName(Path file) {
        StringBuilder rootName = new StringBuilder();
        try {
            parse(file, new DefaultHandler() {
                @Override
                public void startElement(String uri, String localName, String name, Attributes attributes)
                        throws SAXException {
                    rootName.append(name);
                    throw new SAXException("SAX can be stopped only by an exception");
                }
            });
        } catch (FileException e) {
            if (rootName.isEmpty()) throw e;
        }
        return rootName.toString();
    }
}
