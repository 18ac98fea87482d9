// A character that walks, and then fades into a limp. Its root motion moves it.
//     rigstep new --demo -o hero.glb && rigstep bake hero.glb -o hero.rgs && walk hero.rgs
#include "read_rig.h"

int main(int count, char **words)
{
    RgsRig *rig = read_rig(count == 2 ? words[1] : NULL);
    if (!rig)
        return EXIT_FAILURE;
    RgsPlayer *player = rgs_player_new(rig, NULL);
    RgsLocalPose *pose = rgs_local_pose_new(rig);
    RgsMatrix *joints = calloc(rgs_rig_joint_count(rig), sizeof *joints);
    RgsJointTransform hero = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    RgsStatus status = player && pose && joints ? RGS_OK : RGS_NO_MEMORY;
    for (int frame = 0; frame < 240 && status == RGS_OK; frame++) {
        if (frame == 0)
            status = rgs_player_play(player, rgs_rig_find_animation(rig, "Walk"), NULL, NULL);
        if (frame == 120)
            status = rgs_player_cross_fade(player, 0, rgs_rig_find_animation(rig, "Limp"), 0.3F, NULL);
        RgsPlayerStep step;
        rgs_player_update(player, 1 / 60.0F, &step);
        rgs_motion_apply(&step.motion, &hero);
        for (uint32_t i = 0; i < step.event_count; i++)
            printf("Frame %d: %s\n", frame, step.events[i].name);

        // A renderer would go on from here with rgs_rig_skin_matrices.
        const RgsMatrix place = rgs_joint_transform_to_matrix(&hero);
        rgs_player_pose(player, pose);
        rgs_local_pose_to_model(pose, &place, joints);
    }
    if (status == RGS_OK)
        printf("The hero went %.2f m.\n", hero.translation[2]);
    else
        fprintf(stderr, "%s\n", rgs_status_text(status));
    free(joints);
    rgs_local_pose_free(pose);
    rgs_player_free(player);
    rgs_rig_free(rig);
    return status == RGS_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
