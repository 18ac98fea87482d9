#include "commands/check/command.h"

#include "commands/check/result.h"
#include "commands/profile_argument.h"
#include "document/error.h"

bool rgs_check_choose_profile(const RgsCall *call, RgsProfile *profile, GError **error)
{
    if (!rgs_profile_load(profile, rgs_call_text(call, "profile"), error))
        return false;
    profile->assets.warnings_fail |= rgs_call_has(call, "warnings-fail");
    return true;
}

// In a recipe: the document as it stands. A finding that fails stops the recipe, so nothing is written.
static bool run(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    static const char *const for_files[] = {"html", "junit", "baseline", "update-baseline", "exclude"};
    for (size_t i = 0; i < G_N_ELEMENTS(for_files); i++) {
        if (rgs_call_has(call, for_files[i]))
            return rgs_fail(error, RGS_ERROR_USAGE, "check takes --%s only on the command line",
                            for_files[i]);
    }
    RgsProfile profile;
    if (!rgs_check_choose_profile(call, &profile, error))
        return false;
    g_autoptr(RgsCrew) crew = rgs_crew_new((uint32_t)rgs_call_number(call, "threads"));
    g_autoptr(RgsFindings) findings = rgs_check_all(document, (RgsCheckOptions){&profile, .crew = crew});
    rgs_result_describe(report->json, document, findings);
    const RgsCheckTotals totals = rgs_result_judge(report->json, profile.assets.warnings_fail);
    g_autofree char *counts = rgs_totals_to_text(&totals);
    rgs_report_say(report, "Checked with the profile %s: %s.", profile.name, counts);
    rgs_result_write_text(report->json, report->text);
    if (totals.failing == 0)
        return true;
    const RgsFinding *first = findings->list->pdata[0];
    return rgs_fail(error, RGS_ERROR_UNSUITABLE, "the check found %s. The first is of %s: %s", counts,
                    first->subject, first->message);
}

const RgsCommand rgs_command_check = {
    .name = "check",
    .title = "Check",
    .summary = "Check materials, meshes, textures and levels, and fail a build on what is wrong",
    .details =
        "FILE is a model, a folder, or a texture with a suffix such as _BaseColor, which stands for its set. "
        "Each rule's share is of the surface as it is used, and a share above the profile's allowance is an error. "
        "Asset checks are warnings. No GPU is needed.\n\n"
        "The exit code is 1 if there is an error or something could not be checked, and 2 if a model cannot be opened; "
        "the other files are checked all the same. In a recipe it checks the document, and stops the recipe where it "
        "would exit with 1.",
    .examples = (const char *const[]){"rigstep check hero.glb",
                                      "rigstep check props --profile unity --html report.html",
                                      "rigstep check props --baseline known.json --update-baseline",
                                      "rigstep check props --baseline known.json --junit check.xml", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_PROFILE,
            {"warnings-fail", "Warnings fail", RGS_ARGUMENT_FLAG, .help = "Exit with 1 on a warning too."},
            {"html", "HTML", RGS_ARGUMENT_TEXT, "FILE",
             .help = "Write a report with pictures, as one .html file."},
            {"junit", "JUnit", RGS_ARGUMENT_TEXT, "FILE", .help = "Write JUnit XML, as one .xml file."},
            {"baseline", "Baseline", RGS_ARGUMENT_TEXT, "FILE",
             .help = "Accept the findings that this file lists."},
            {"update-baseline", "Update baseline", RGS_ARGUMENT_FLAG,
             .help = "Make the baseline accept what these files have now."},
            {"exclude", "Exclude", RGS_ARGUMENT_TEXT, "GLOB",
             .help = "Pass over the files and folders that match.", .repeats = true},
            {"threads", "Threads", RGS_ARGUMENT_INTEGER, "N", "How many; by default one for each core.",
             .minimum = 1, .maximum = 256},
            {0},
        },
    .kind = RGS_COMMAND_READS,
    .run = run,
};
