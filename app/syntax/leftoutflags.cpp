#include "app/syntax/leftoutflags.h"

#include "core/base/tr.h"

#include <QByteArrayList>

namespace Podhatch {

std::optional<Error> leftOutFlag(const QByteArray &spelling, const QByteArray &command)
{
    struct Group
    {
        QByteArrayList spellings;
        QByteArrayList commands; // Empty for all.
        QString advice;
    };
    const QList<Group> groups{
        {{"--server", "-s", "--cluster", "--user", "--client-certificate", "--client-key"},
         {},
         Tr::tr("Put it in a context of the kubeconfig, and choose that with --context. Proxies and read-only marks "
                "belong to contexts.")},
        {{"--token", "--username", "--password"},
         {},
         Tr::tr("Put it in the kubeconfig, because other users of this computer can read a command line.")},
        {{"--vmodule"}, {}, Tr::tr("Use -v. Each line of the log names its category.")},
        {{"--kuberc", "--log-flush-frequency", "--match-server-version", "--profile", "--profile-output"},
         {},
         Tr::tr("It concerns only kubectl itself, so leave it off.")},
        {{"--filename", "-f", "--kustomize", "-k", "--recursive", "-R"},
         {"get", "exec"},
         Tr::tr("Name the object as KIND/NAME.")},
        {{"--subresource"}, {"get"}, Tr::tr("Give the subresource's path to --raw.")},
        {{"--server-print"}, {"get"}, Tr::tr("To choose the columns yourself, use -o custom-columns.")},
    };
    for (const Group &group : groups) {
        if (group.spellings.contains(spelling) && (group.commands.isEmpty() || group.commands.contains(command)))
            return Error(Error::Kind::Invalid,
                         Tr::tr("Podhatch does not have kubectl's flag %1.").arg(QLatin1String(spelling)),
                         group.advice);
    }
    return {};
}

} // namespace Podhatch
