package figment.format.annotation;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

/**
 * The keys of a JSON document's first two object levels, for format detection. An array stands for its first element.
 * The document is streamed, so its size does not matter.
 */
@JsonDeserialize(using = JsonOutline.Deserializer.class)
record JsonOutline(Set<String> rootKeys, Set<String> nestedKeys) {
    /** Some formats use image names as keys. */
    private static final int MAX_KEY_COUNT = 1000;

    boolean hasRootKeys(String... keys) {
        return rootKeys.containsAll(Arrays.asList(keys));
    }

    static final class Deserializer extends ValueDeserializer<JsonOutline> {
        @Override
        public JsonOutline deserialize(JsonParser parser, DeserializationContext context) {
            JsonOutline outline = new JsonOutline(new HashSet<>(), new HashSet<>());
            collectKeys(parser, outline, 0);
            return outline;
        }

        private static void collectKeys(JsonParser parser, JsonOutline outline, int depth) {
            if (depth < 2 && parser.currentToken() == JsonToken.START_ARRAY) {
                for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
                    if (index == 0) collectKeys(parser, outline, depth);
                    else parser.skipChildren();
                }
            } else if (depth < 2 && parser.currentToken() == JsonToken.START_OBJECT) {
                Set<String> keys = depth == 0 ? outline.rootKeys() : outline.nestedKeys();
                for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                    if (keys.size() < MAX_KEY_COUNT) keys.add(key);
                    parser.nextToken();
                    collectKeys(parser, outline, depth + 1);
                }
            } else parser.skipChildren();
        }
    }
}
