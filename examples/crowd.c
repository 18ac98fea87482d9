// A thousand characters on four threads, which share one rig. Each mixes a walk and a limp in its own way,
// with the stateless calls.
//     rigstep new --demo -o hero.glb && rigstep bake hero.glb -o hero.rgs && crowd hero.rgs
#include "read_rig.h"

#include <math.h>
#include <pthread.h>

enum {
    THREADS = 4,
    SQUAD_SIZE = 250,
    FRAMES = 60,
};

// What one thread works on. Nothing in it is shared but the rig.
typedef struct Squad {
    const RgsRig *rig;
    RgsJointTransform objects[SQUAD_SIZE];
    RgsMatrix places[SQUAD_SIZE];
    RgsCrowdMember members[SQUAD_SIZE];
    RgsStatus status;
} Squad;

static void line_up(Squad *squad, RgsMatrix *models)
{
    const RgsAnimation *walk = rgs_rig_find_animation(squad->rig, "Walk");
    const RgsAnimation *limp = rgs_rig_find_animation(squad->rig, "Limp");
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        const float hurt = (float)i / (SQUAD_SIZE - 1), phase = (float)(i % 10) / 10;
        const uint32_t side = i % 2 ? RGS_MIRRORED : 0;
        squad->objects[i] = (RgsJointTransform){{(float)i, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        squad->members[i] = (RgsCrowdMember){
            .clips = {{walk, phase * rgs_animation_info(walk).duration, 1 - hurt, RGS_MOTION_GROUND | side},
                      {limp, phase * rgs_animation_info(limp).duration, hurt, RGS_MOTION_GROUND | side}},
            .place = &squad->places[i],
            .models = models + i * rgs_rig_joint_count(squad->rig),
        };
    }
}

// Both clips go through the same share of their cycle, so the feet stay in step.
static RgsStatus move(RgsCrowdMember *member, RgsJointTransform *object, float seconds)
{
    float period = 0;
    for (int i = 0; i < 2; i++)
        period += member->clips[i].weight * rgs_animation_info(member->clips[i].animation).duration;
    RgsMotion sum = {0};
    for (int i = 0; i < 2; i++) {
        RgsCrowdClip *clip = &member->clips[i];
        const float duration = rgs_animation_info(clip->animation).duration, from = clip->time;
        if (duration == 0)
            return RGS_OUT_OF_RANGE;
        const float to = from + seconds * duration / period, loops = floorf(to / duration);
        clip->time = to - loops * duration;
        RgsMotion motion;
        const RgsStatus status =
            rgs_animation_motion(clip->animation, from, clip->time, (int64_t)loops, clip->flags, &motion);
        if (status != RGS_OK)
            return status;
        for (int axis = 0; axis < 3; axis++) {
            sum.translation[axis] += clip->weight * motion.translation[axis];
            sum.turn[axis] += clip->weight * motion.turn[axis];
        }
    }
    rgs_motion_apply(&sum, object);
    return RGS_OK;
}

static void *march(void *data)
{
    Squad *squad = data;
    RgsCrowd *crowd = rgs_crowd_new(squad->rig);
    RgsMatrix *models = calloc((size_t)SQUAD_SIZE * rgs_rig_joint_count(squad->rig), sizeof *models);
    squad->status = crowd && models ? RGS_OK : RGS_NO_MEMORY;
    if (models)
        line_up(squad, models);
    for (int frame = 0; frame < FRAMES && squad->status == RGS_OK; frame++) {
        for (size_t i = 0; i < SQUAD_SIZE && squad->status == RGS_OK; i++) {
            squad->status = move(&squad->members[i], &squad->objects[i], 1 / 30.0F);
            squad->places[i] = rgs_joint_transform_to_matrix(&squad->objects[i]);
        }
        if (squad->status == RGS_OK)
            squad->status = rgs_crowd_evaluate(crowd, squad->members, SQUAD_SIZE);
    }
    free(models);
    rgs_crowd_free(crowd);
    return NULL;
}

int main(int count, char **words)
{
    RgsRig *rig = read_rig(count == 2 ? words[1] : NULL);
    static Squad squads[THREADS];
    pthread_t threads[THREADS];
    int started = 0, arrived = 0;
    for (; rig && started < THREADS; started++) {
        squads[started].rig = rig;
        if (pthread_create(&threads[started], NULL, march, &squads[started]) != 0)
            break;
    }
    for (int i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
        arrived += squads[i].status == RGS_OK;
        if (squads[i].status == RGS_OK)
            printf("Squad %d: the fittest went %.2f m, and the lamest %.2f m.\n", i + 1,
                   squads[i].objects[0].translation[2], squads[i].objects[SQUAD_SIZE - 1].translation[2]);
        else
            fprintf(stderr, "Squad %d: %s\n", i + 1, rgs_status_text(squads[i].status));
    }
    rgs_rig_free(rig);
    return arrived == THREADS ? EXIT_SUCCESS : EXIT_FAILURE;
}
