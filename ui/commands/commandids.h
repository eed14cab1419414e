#pragma once

// The commands that one feature starts on behalf of another. Features do not include each other, so they go by these.
namespace Podhatch::CommandId {

constexpr auto shell = "pod.shell";
constexpr auto files = "pod.files";
constexpr auto logs = "pod.logs";
constexpr auto previousLogs = "pod.previousLogs";
constexpr auto yaml = "object.yaml";
constexpr auto pods = "object.pods";
constexpr auto forward = "object.forward";
constexpr auto editKey = "object.editKey";
constexpr auto editFile = "files.edit";
constexpr auto doctor = "context.doctor";
constexpr auto contextSettings = "context.settings";
constexpr auto proxySettings = "proxy.settings";
constexpr auto addKubeConfig = "kubeconfig.add";
constexpr auto pasteKubeConfig = "kubeconfig.paste";
constexpr auto switchContext = "context.switch";
constexpr auto kubeConfigs = "kubeconfig.list";

} // namespace Podhatch::CommandId
