#include "app/cli/commands/commands.h"

namespace Podhatch {

const QList<Command> &Command::all()
{
    static const QList<Command> commands{
        {"contexts", runContexts, {"output"}, {"json"}},
        {"get",
         runGet,
         {"output", "all-namespaces", "selector", "field-selector", "label-columns", "show-labels", "show-kind",
          "show-managed-fields", "no-headers", "sort-by", "ignore-not-found", "watch", "watch-only",
          "output-watch-events", "template", "allow-missing-template-keys", "chunk-size", "raw"},
         {"name", "wide", "json", "yaml",
          "jsonpath=", "jsonpath-as-json=", "jsonpath-file=", "custom-columns=", "custom-columns-file="}},
        {"exec", runExec, {"container", "stdin", "tty", "quiet", "pod-running-timeout"}},
        {"cp", runCopy, {"container", "no-verify", "in-place", "debug-image", "retries", "no-preserve"}},
        {"sync", runSync, {"container", "no-verify", "in-place", "debug-image", "delete", "dry-run", "watch"}},
        {"ls", runList, {"container", "output", "debug-image"}, {"json"}},
        {"logs",
         runLogs,
         {"container", "all-containers", "follow", "previous", "tail", "since", "since-time", "timestamps", "selector",
          "all-pods", "prefix", "limit-bytes", "ignore-errors", "max-log-requests", "pod-running-timeout",
          "insecure-skip-tls-verify-backend"}},
        {"port-forward", runPortForward, {"address", "pod-running-timeout"}},
        {"doctor", runDoctor, {"container", "output"}, {"json"}},
        {"proxy",
         runProxy,
         {"output", "user", "password-stdin", "auth", "no-proxy", "ca-file", "inspection-ca-file", "plugin-password",
          "default"},
         {"json"}},
        {"settings", runSettings, {}},
    };
    return commands;
}

const Command *Command::named(const QByteArray &name)
{
    const auto found = std::ranges::find(all(), name, &Command::name);
    return found == all().end() ? nullptr : &*found;
}

QByteArrayView usage()
{
    return R"(Usage: podhatch-cli [--kubeconfig FILE] [--context NAME] [-n NAMESPACE] [--proxy-profile NAME] COMMAND

Commands:
  contexts [-o json]
  get KIND[,KIND...] [NAME...] | KIND/NAME...         KIND may be a category, such as all
      [-A] [-l SELECTOR] [--field-selector SELECTOR] [-w] [--sort-by FIELD] [--ignore-not-found]
      [-o name|wide|json|yaml|jsonpath=TEMPLATE|custom-columns=HEADING:FIELD,...]
      [--no-headers] [--show-labels] [-L LABEL] [--show-kind]
  get --raw PATH
  exec POD [-c CONTAINER] [-i] [-t] -- COMMAND...     exits with the command's status
  cp SOURCE DESTINATION [-c CONTAINER] [--no-verify] [--in-place] [--debug-image IMAGE]
                                                      either may be [NAMESPACE/]POD:PATH
  sync FOLDER FOLDER [--delete] [--dry-run] [--watch] makes the second like the first; takes cp's flags
  ls POD:PATH [-c CONTAINER] [-o json] [--debug-image IMAGE]
  logs POD [-c CONTAINER | --all-containers] [-f] [-p] [--tail N] [--since 5m] [--timestamps]
       [--since-time TIME] [--prefix] [--limit-bytes N]
  logs -l SELECTOR                                    takes the same flags
  port-forward POD [LOCAL:]REMOTE... [--address IP]
  doctor [POD] [-c CONTAINER] [-o json]               checks each hop to the cluster
  proxy add NAME URL [--user USER] [--password-stdin] [--auth basic|auto] [--no-proxy LIST]
                     [--ca-file FILE] [--inspection-ca-file FILE] [--plugin-password]
                                                      URL may also be "system" or "direct"
  proxy list [-o json]
  proxy remove NAME
  proxy use NAME [--default]                          for this context, or as the default
  proxy trust|distrust NAME HOST:PORT                 whether a proxy found by WPAD gets the profile's login
  settings check|restore|reset                        for a damaged settings file

exec, logs and port-forward also take deploy/NAME, svc/NAME and the like in place of POD.
Most other flags of kubectl work too, such as --as and --request-timeout; see man podhatch-cli.
Flags may come before or after the command. Where there is no keychain,
PODHATCH_PROXY_PASSWORD supplies the proxy profile's password.
)";
}

} // namespace Podhatch
