#include "tests/support/kubectluser.h"

using namespace Qt::StringLiterals;

namespace Podhatch::Lab {

Outcome KubectlUser::apply(const QString &manifest) const
{
    const QByteArray text = "---\n" + QString(manifest).replace("NAMESPACE"_L1, space.name).toUtf8();
    return kubectl("apply --validate=false -f "_L1 + sandbox.write(u"manifest.yaml"_s, text));
}

std::unique_ptr<QProcess> KubectlUser::start(const QString &line) const
{
    return sandbox.start(Sandbox::cliProgram(), arguments(line));
}

QStringList KubectlUser::arguments(const QString &line) const
{
    return QProcess::splitCommand(u"-n %1 "_s.arg(space.name) + QString(line).replace("NAMESPACE"_L1, space.name));
}

} // namespace Podhatch::Lab
