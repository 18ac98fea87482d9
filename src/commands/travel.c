// `travel`: plays clips as a game would, and tells where they take the character.
#include "commands/travel_axes.h"

#include "commands/in_hand.h"
#include "document/error.h"
#include "formats/json.h"
#include "rig/bake.h"

enum {
    MOST_STEPS = 10000000
};

// In doubles, or the rounding of a long way would swallow its steps.
typedef struct Journey {
    double place[3];
    double turn; // Radians.
    double distance;
    uint64_t events;
} Journey;

static bool read_weights(const RgsCall *call, uint32_t count, float *weights, GError **error)
{
    const char *text = rgs_call_text(call, "weights");
    g_auto(GStrv) words = text ? g_strsplit(text, ",", -1) : NULL;
    if (words && g_strv_length(words) != count)
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "--weights takes one number for each of the %u clips, not '%s'", count, text);
    for (uint32_t i = 0; i < count; i++) {
        char *end = NULL;
        const double weight = words ? g_ascii_strtod(g_strstrip(words[i]), &end) : 1;
        if (words && (end == words[i] || *end || !(weight >= 0 && weight <= RGS_LARGEST_WEIGHT)))
            return rgs_fail(error, RGS_ERROR_USAGE, "a weight must be a number from 0 to %g, not '%s'",
                            (double)RGS_LARGEST_WEIGHT, words[i]);
        weights[i] = (float)weight;
    }
    return true;
}

static RgsPlayOptions read_options(const RgsCall *call, RgsTravelAxes axes)
{
    RgsPlayOptions options = rgs_play_defaults();
    options.flags = (axes.along[0] ? RGS_MOTION_X : 0U) | (axes.along[1] ? RGS_MOTION_Y : 0U) |
                    (axes.along[2] ? RGS_MOTION_Z : 0U) |
                    (axes.turn != RGS_TURN_NONE ? RGS_MOTION_TURN : 0U) |
                    (rgs_call_has(call, "mirror") ? RGS_MIRRORED : 0U);
    options.speed = (float)rgs_call_number(call, "speed");
    options.ending = rgs_call_has(call, "once") ? RGS_END_HOLD : RGS_END_LOOP;
    options.sync_group = rgs_call_has(call, "sync");
    return options;
}

static void take_step(RgsPlayer *player, float seconds, vec3s axis, Journey *journey)
{
    RgsPlayerStep step;
    rgs_player_update(player, seconds, &step);
    const float *own = step.motion.translation, *turn = step.motion.turn;
    const versors heading = glms_quatv((float)remainder(journey->turn, 2 * G_PI), axis);
    const vec3s move = glms_quat_rotatev(heading, (vec3s){{own[0], own[1], own[2]}});
    for (int i = 0; i < 3; i++)
        journey->place[i] += move.raw[i];
    journey->turn += glms_vec3_dot(axis, (vec3s){{turn[0], turn[1], turn[2]}});
    journey->distance += glms_vec3_norm(move);
    journey->events += (uint64_t)step.event_count + step.missed_event_count;
}

// Without the "-0.000" that rounding would leave.
static double shown(double number, double unit)
{
    return round(number / unit) * unit + 0.0;
}

static void report_journey(const Journey *journey, double seconds, RgsReport *report)
{
    const double *place = journey->place, degrees = journey->turn * 180 / G_PI;
    json_object_set_new(report->json, "translation",
                        json_pack("[o, o, o]", rgs_report_number((float)place[0]),
                                  rgs_report_number((float)place[1]), rgs_report_number((float)place[2])));
    json_object_set_new(report->json, "turn", rgs_report_number((float)degrees));
    json_object_set_new(report->json, "distance", rgs_report_number((float)journey->distance));
    rgs_json_set_count(report->json, "events", journey->events);
    rgs_report_say(report, "After %g s the character is at (%.3f, %.3f, %.3f) m, turned by %.1f°.", seconds,
                   shown(place[0], 1e-3), shown(place[1], 1e-3), shown(place[2], 1e-3), shown(degrees, 0.1));
    rgs_report_say(report, "Its path is %.3f m long. Events: %" G_GUINT64_FORMAT ".", journey->distance,
                   journey->events);
}

static bool start(RgsPlayer *player, const RgsRig *rig, RgsPlayOptions options, const float *weights,
                  GError **error)
{
    if (options.flags & RGS_MIRRORED && !rgs_rig_can_mirror(rig))
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "the rig has no two sides, so it cannot be mirrored");
    for (uint32_t i = 0; i < rgs_rig_animation_count(rig); i++) {
        options.weight = weights[i];
        rgs_player_play(player, rgs_rig_animation(rig, i), &options, NULL);
    }
    return true;
}

static bool run(RgsDocument *scene, const RgsCall *call, RgsReport *report, GError **error)
{
    const double seconds = rgs_call_number(call, "seconds"), rate = rgs_call_number(call, "fps");
    if (seconds * rate > MOST_STEPS)
        return rgs_fail(error, RGS_ERROR_LIMIT,
                        "that would take more than %d steps; lower --fps or --seconds", MOST_STEPS);
    if (rgs_call_has(call, "once") && rgs_call_has(call, "sync"))
        return rgs_fail(error, RGS_ERROR_USAGE, "--sync is for loops, so it cannot go with --once");
    g_auto(RgsInHand) hand = {0};
    RgsId hips = RGS_NONE;
    const RgsDocument *document = rgs_in_hand_find(&hand, scene, call, error)
                                      ? rgs_in_hand_isolate(&hand, scene, call, &hips, error)
                                      : NULL;
    if (!document)
        return false;
    const GArray *clips = hand.clips;
    g_autofree float *weights = g_new0(float, clips->len);
    RgsTravelAxes axes = {0};
    if (!rgs_call_travel_axes(call, &axes, error) || !read_weights(call, clips->len, weights, error))
        return false;
    const RgsTurnAxis about = axes.turn == RGS_TURN_NONE ? RGS_TURN_Y : axes.turn;
    g_autoptr(RgsRig) rig = rgs_bake_rig(document, clips, (RgsBakeOptions){about, .hips = hips}, error);
    if (!rig)
        return false;
    g_autoptr(RgsPlayer) player = rgs_player_new(rig, &(RgsPlayerOptions){1, clips->len, 1});
    if (!player)
        return rgs_fail(error, RGS_ERROR_LIMIT, "memory ran out");
    if (!start(player, rig, read_options(call, axes), weights, error))
        return false;
    // Each step makes up for the rounding of the one before, and the last may be short.
    Journey journey = {0};
    double time = 0;
    for (uint32_t step = 1; step <= ceil(seconds * rate); step++) {
        const float length = (float)fmax(fmin(step / rate, seconds) - time, 0);
        take_step(player, length, rgs_turn_direction(about), &journey);
        time += length;
    }
    report_journey(&journey, seconds, report);
    return true;
}

const RgsCommand rgs_command_travel = {
    .name = "travel",
    .title = "Measure Travel",
    .summary = "Play clips through the runtime, and tell where the character ends up",
    .details =
        "The clips are baked and played together, looping, and each step's root motion moves a character that "
        "starts at the origin. The turn is summed, so two circles are 720°.\n\n"
        "Weights that sum to more than 1 are scaled down to it; below 1, the character goes slower.",
    .examples =
        (const char *const[]){
            "rigstep travel hero.glb --clip Walk --seconds 10 --fps 60",
            "rigstep travel hero.glb --clip Walk --clip Turn --weights 0.7,0.3 --seconds 5 --fps 30", NULL},
    .arguments =
        (const RgsArgument[]){
            {"clip", "Clips", RGS_ARGUMENT_CLIP, "CLIP", "A clip to play.", .required = true,
             .repeats = true},
            {"seconds", "Seconds", RGS_ARGUMENT_NUMBER, "SECONDS", "How long to play.", .maximum = 1e9,
             .required = true},
            {"fps", "Steps a second", RGS_ARGUMENT_NUMBER, "FPS", "The game's frame rate.", .fallback = "60",
             .minimum = 1e-9, .maximum = 1e6},
            {"weights", "Weights", RGS_ARGUMENT_TEXT, "W,W",
             .help = "One for each clip; without them, the clips count alike."},
            {"speed", "Speed", RGS_ARGUMENT_NUMBER, "FACTOR", "A negative one plays backwards.",
             .fallback = "1", .minimum = -RGS_LARGEST_SPEED, .maximum = RGS_LARGEST_SPEED},
            {"once", "Once", RGS_ARGUMENT_FLAG, .help = "Stay on the last frame, in place of looping."},
            {"sync", "In step", RGS_ARGUMENT_FLAG, .help = "Keep the clips at one phase, as a sync group."},
            {"mirror", "Mirrored", RGS_ARGUMENT_FLAG, .help = "Play the clips mirrored."},
            RGS_ARGUMENTS_TRAVEL_AXES,
            {"hips", "Hips", RGS_ARGUMENT_NODE, "NODE",
             .help = "The node to read travel from, in place of the one that is found."},
            RGS_ARGUMENT_CHARACTER("Play it alone, as 'character export' writes it."),
            {0},
        },
    .kind = RGS_COMMAND_READS,
    .run = run,
};
