package figment.project;

/** Which of a project's images to export. */
public enum ExportScope {
    /** Images with an accepted mask. Later drafts are ignored. */
    ACCEPTED,
    /**
     * Every image that is not skipped, with the mask that the studio displays: a draft, an accepted mask or a
     * prediction.
     */
    ALL
}
