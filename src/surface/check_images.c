// Images that cannot be read, and the asset checks of size, format and memory.
#include "surface/check_private.h"

#include "document/error.h"
#include "formats/media_type.h"

#include <string.h>

typedef struct Image {
    const RgsCheck *check;
    RgsId id;
    const RgsCoat *coat; // The first that wears it, or NULL.
    bool is_shown;       // A texture reads it; one in a second format, beside a fallback, is not.
} Image;

static RgsFinding *add(const Image *image, const char *rule, RgsSeverity severity, char *taken_message)
{
    g_autofree char *message = taken_message;
    g_autofree char *label = rgs_image_label(image->check->document, image->id);
    g_autofree char *subject = g_strconcat("image ", label, NULL);
    RgsFinding *finding = rgs_findings_add(image->check->findings, rule, severity, subject, "%s", message);
    finding->image = image->id;
    if (image->coat) {
        finding->material = image->coat->material->object.id;
        rgs_coat_list_nodes(image->coat, NULL, 0, finding->nodes);
    }
    return finding;
}

static void report_unreadable(const Image *image, const GError *error)
{
    if (error->code == RGS_ERROR_UNSUITABLE && !image->is_shown)
        return;
    rgs_finding_advise(add(image, "unreadable-image", RGS_SEVERITY_UNCHECKED,
                           g_strdup_printf("Not checked: %s.", error->message)),
                       "%s",
                       error->code == RGS_ERROR_LIMIT  ? "Export it smaller."
                       : error->code == RGS_ERROR_FILE ? "Put the file where the model looks for it."
                                                       : "Export it as a PNG, JPEG or WebP.");
}

static bool is_power_of_two(uint32_t size)
{
    return (size & (size - 1)) == 0;
}

static void check_size(const Image *image, const RgsImageFacts *facts)
{
    const RgsAssetLimits *limits = &image->check->options.profile->assets;
    if (limits->largest_side > 0 && MAX(facts->width, facts->height) > limits->largest_side) {
        rgs_finding_advise(add(image, "texture-size", RGS_SEVERITY_WARNING,
                               g_strdup_printf("It is %u by %u pixels; the profile allows %.0f a side.",
                                               facts->width, facts->height, limits->largest_side)),
                           "Export it smaller.");
    } else if (limits->needs_power_of_two &&
               !(is_power_of_two(facts->width) && is_power_of_two(facts->height))) {
        rgs_finding_advise(
            add(image, "texture-size", RGS_SEVERITY_WARNING,
                g_strdup_printf("It is %u by %u pixels, and its sides are not both powers of two.",
                                facts->width, facts->height)),
            "Resize it, so that engines can compress it and make mipmaps without resampling.");
    }
}

static void check_format(const Image *image)
{
    const RgsAssetLimits *limits = &image->check->options.profile->assets;
    const char *type = rgs_media_type(rgs_image_get(image->check->document, image->id)->bytes);
    const bool is_allowed = g_str_equal(type, "image/png")    ? limits->allows_png
                            : g_str_equal(type, "image/jpeg") ? limits->allows_jpeg
                                                              : limits->allows_webp;
    if (!is_allowed) {
        rgs_finding_advise(add(image, "texture-format", RGS_SEVERITY_WARNING,
                               g_strdup_printf("The profile does not allow %s.", type)),
                           "Export it in another format.");
    }
}

static void check_memory(const RgsCheck *check, uint64_t texels)
{
    // Four bytes a texel, and a third more for mipmaps.
    const double megabytes = (double)texels * 4 * 4 / 3 / (1 << 20),
                 most = check->options.profile->assets.megabytes;
    if (!rgs_check_wants(check, RGS_ASSET_TEXTURE_MEMORY) || most == 0 || megabytes <= most)
        return;
    rgs_finding_advise(
        rgs_findings_add(check->findings, "texture-memory", RGS_SEVERITY_WARNING, "file",
                         "Its textures take %.1f MiB, uncompressed and with mipmaps; the profile allows %g.",
                         megabytes, most),
        "Use smaller or fewer textures.");
}

static Image *find_uses(const RgsCheck *check)
{
    Image *images = g_new0(Image, rgs_document_slots(check->document, RGS_KIND_IMAGE));
    for (uint32_t slot = 0; slot < rgs_document_slots(check->document, RGS_KIND_TEXTURE); slot++) {
        const RgsTexture *texture = rgs_texture_at(check->document, slot);
        if (texture && texture->image)
            images[rgs_id_slot(texture->image)].is_shown = true;
    }
    for (uint32_t i = check->coats->len; i-- > 0;) {
        const RgsCoat *coat = &g_array_index(check->coats, RgsCoat, i);
        for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
            if (coat->layers[slot].image)
                images[rgs_id_slot(coat->layers[slot].image)] = (Image){.coat = coat, .is_shown = true};
        }
    }
    return images;
}

void rgs_check_images(const RgsCheck *check)
{
    g_autofree Image *images = find_uses(check);
    uint64_t texels = 0;
    for (uint32_t slot = 0; slot < rgs_document_slots(check->document, RGS_KIND_IMAGE); slot++) {
        Image *image = &images[slot];
        image->check = check;
        image->id = rgs_id_make(RGS_KIND_IMAGE, slot);
        const RgsImageFacts *facts = rgs_image_store_facts(check->images, image->id);
        if (facts->error)
            report_unreadable(image, facts->error);
        if (facts->width == 0 || !image->is_shown)
            continue;
        texels += (uint64_t)facts->width * facts->height;
        if (rgs_check_wants(check, RGS_ASSET_TEXTURE_SIZE))
            check_size(image, facts);
        if (rgs_check_wants(check, RGS_ASSET_TEXTURE_FORMAT))
            check_format(image);
    }
    check_memory(check, texels);
}
