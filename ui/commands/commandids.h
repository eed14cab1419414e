#pragma once

// The commands that one feature starts on behalf of another. Features do not include each other, so they go by these.
namespace Podhatch::CommandId {

constexpr auto shell = "pod.shell";
constexpr auto debugCopy = "pod.debugCopy";
constexpr auto nodeShell = "node.shell";
constexpr auto detachedShells = "shells.detached";
constexpr auto files = "pod.files";
constexpr auto logs = "pod.logs";
constexpr auto previousLogs = "pod.previousLogs";
constexpr auto yaml = "object.yaml";
constexpr auto pods = "object.pods";
constexpr auto forward = "object.forward";
constexpr auto editKey = "object.editKey";
constexpr auto timeline = "workload.timeline";
constexpr auto undoRollout = "workload.undo";
constexpr auto resumeRollout = "workload.resume";
constexpr auto setImage = "workload.setImage";
constexpr auto cordon = "node.cordon";
constexpr auto uncordon = "node.uncordon";
constexpr auto drain = "node.drain";
constexpr auto runNow = "cronjob.runNow";
constexpr auto runAgain = "job.runAgain";
constexpr auto forceDelete = "pod.forceDelete";
constexpr auto release = "helm.release"; // Its subject is the Secret or ConfigMap that holds a revision.
constexpr auto editFile = "files.edit";
constexpr auto doctor = "context.doctor";
constexpr auto contextSettings = "context.settings";
constexpr auto proxySettings = "proxy.settings";
constexpr auto addKubeConfig = "kubeconfig.add";
constexpr auto pasteKubeConfig = "kubeconfig.paste";
constexpr auto switchContext = "context.switch";
constexpr auto kubeConfigs = "kubeconfig.list";

} // namespace Podhatch::CommandId
