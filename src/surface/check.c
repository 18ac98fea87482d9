#include "surface/check_private.h"

typedef struct Work {
    RgsCheck check;
    RgsFindings *of_meshes;
} Work;

// Coats come first, so that only a few images are held at a time. Threads that are left over then decode what
// the last coats are waiting for, and the images that none reads. The meshes come last.
static void do_task(uint32_t index, void *data)
{
    const Work *work = data;
    const RgsCheck *check = &work->check;
    if (rgs_check_is_cancelled(check))
        return;
    const uint32_t slot = index - check->coats->len;
    if (index < check->coats->len)
        rgs_check_measure(check, &check->measured[index]);
    else if (slot == rgs_document_slots(check->document, RGS_KIND_IMAGE))
        rgs_check_meshes(check, work->of_meshes);
    else if (rgs_image_at(check->document, slot))
        rgs_image_store_inspect(check->images, rgs_id_make(RGS_KIND_IMAGE, slot));
}

static void conclude(const Work *work)
{
    const RgsCheck *check = &work->check;
    rgs_check_images(check);
    for (uint32_t i = 0; i < check->coats->len; i++) {
        rgs_check_rules(check, &check->measured[i]);
        rgs_check_settings(check, &check->measured[i]);
    }
    g_ptr_array_extend_and_steal(check->findings->list, g_ptr_array_ref(work->of_meshes->list));
    rgs_findings_sort(check->findings);
}

RgsFindings *rgs_check_coats(const RgsDocument *document, const GArray *placements, const GArray *coats,
                             RgsCheckOptions options)
{
    g_autoptr(RgsImageStore) images = rgs_image_store_new(document);
    g_autofree RgsMeasured *measured = g_new0(RgsMeasured, coats->len);
    g_autoptr(RgsFindings) of_meshes = rgs_findings_new();
    Work work = {{document, options, placements, coats, images, measured, rgs_findings_new()}, of_meshes};
    for (uint32_t i = 0; i < coats->len; i++) {
        measured[i] =
            (RgsMeasured){&g_array_index(coats, RgsCoat, i), .shares = g_new0(RgsMaterialShares, 1)};
        g_ptr_array_add(work.check.findings->materials, measured[i].shares);
        rgs_check_book(&work.check, measured[i].coat);
    }
    rgs_crew_run(options.crew, coats->len + rgs_document_slots(document, RGS_KIND_IMAGE) + 1, do_task, &work);
    if (!rgs_check_is_cancelled(&work.check))
        conclude(&work);
    for (uint32_t i = 0; i < coats->len; i++) {
        g_free(measured[i].tally.parts);
        g_free(measured[i].why_unread);
    }
    return work.check.findings;
}

RgsFindings *rgs_check_document(const RgsDocument *document, RgsCheckOptions options)
{
    g_autoptr(GArray) placements = rgs_placements_new(document);
    g_autoptr(GArray) coats = rgs_coats_new(document, placements);
    return rgs_check_coats(document, placements, coats, options);
}
