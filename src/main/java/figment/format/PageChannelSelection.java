package figment.format;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * The page and channel to read from a multi-page or multi-channel file. Both count from 1, and 0 means unspecified.
 * Files with a single page or channel ignore the corresponding value.
 */
public record PageChannelSelection(
        @JsonProperty("page") int page,
        @JsonProperty("channel") int channel) {
    public static final PageChannelSelection UNSPECIFIED = new PageChannelSelection(0, 0);

    /** The {@code channel} value that selects the first three channels as red, green and blue. */
    public static final int RGB_CHANNELS = -1;

    /** The option value for {@link #RGB_CHANNELS}. */
    public static final String RGB_CHANNELS_NAME = "rgb";

    /** The {@code channel} value that selects every channel. */
    public static final int ALL_CHANNELS = -2;

    /** The option value for {@link #ALL_CHANNELS}. */
    public static final String ALL_CHANNELS_NAME = "all";

    public PageChannelSelection {
        if (page < 0 || channel < ALL_CHANNELS) {
            throw new IllegalArgumentException("page must be at least 0 and channel at least " + ALL_CHANNELS
                    + ", but they are " + page + " and " + channel);
        }
    }

    /** Returns import options that specify this page and channel. */
    public Reading toReading() {
        Reading withPage =
                page == 0 ? Reading.UNDECIDED : Reading.UNDECIDED.with(ImportOption.PAGE, Integer.toString(page));
        return switch (channel) {
            case 0 -> withPage;
            case RGB_CHANNELS -> withPage.with(ImportOption.CHANNEL, RGB_CHANNELS_NAME);
            case ALL_CHANNELS -> withPage.with(ImportOption.CHANNEL, ALL_CHANNELS_NAME);
            default -> withPage.with(ImportOption.CHANNEL, Integer.toString(channel));
        };
    }

    /** Returns this selection with its page and channel replaced by those that {@code reading} specifies. */
    public PageChannelSelection withOverrides(Reading reading) {
        return new PageChannelSelection(
                reading.getOption(ImportOption.PAGE).map(Integer::parseInt).orElse(page),
                reading.getOption(ImportOption.CHANNEL)
                        .map(name -> switch (name) {
                            case RGB_CHANNELS_NAME -> RGB_CHANNELS;
                            case ALL_CHANNELS_NAME -> ALL_CHANNELS;
                            default -> Integer.parseInt(name);
                        })
                        .orElse(channel));
    }
}
