#include "core/shell/shellcustody.h"

#include "core/base/text.h"
#include "core/shell/shellprobe.h"
#include "core/shell/shellstore.h"

namespace Podhatch {

ShellCustody::ShellCustody(ClusterPtr cluster, const ShellLaunch &launch, const ContainerRef &host)
    : m_cluster(std::move(cluster))
    , m_claim(launch.place ? nullptr : std::make_shared<ShellClaim>(launch.lasting->recordFolder))
{
    const Lasting &lasting = *launch.lasting;
    const QByteArray id = randomToken(8);
    m_record =
        lasting.earlier.value_or(ShellRecord{.id = id,
                                             .name = lasting.name.isEmpty() ? QString::fromLatin1(id) : lasting.name,
                                             .context = m_cluster->id(),
                                             .container = launch.container,
                                             .host = host.container,
                                             .started = QDateTime::currentDateTimeUtc()});
    m_record.keep = lasting.keep;
    if (lasting.earlier)
        save();
}

ShellCustody::~ShellCustody()
{
    detach();
}

void ShellCustody::noteAttached(const QByteArray &id)
{
    m_record.id = id;
    m_record.left = {};
    save();
    if (!m_record.instance.isEmpty())
        return;
    // So that a restart of the container can be told from an end of the shell.
    Pod::fetch(m_cluster, m_record.container.namespaceName, m_record.container.pod, this)
        ->then([this](const Result<Pod> &pod) {
            const Pod::Container *container = pod ? pod->find(m_record.host) : nullptr;
            if (!container || !container->isRunning())
                return;
            m_record.podUid = pod->uid;
            m_record.instance = container->instance();
            save();
        });
}

void ShellCustody::save()
{
    if (!m_claim)
        return;
    m_claim->save(m_record, this)->then([this](const Result<Done> &saved) {
        if (!saved)
            emit warned(
                {saved.error().kind, saved.error().message, tr("This shell will not be offered after a restart.")});
    });
}

void ShellCustody::detach()
{
    if (const auto claim = settle())
        claim->release();
}

void ShellCustody::end(int tries)
{
    const auto claim = settle();
    if (!claim)
        return;
    const ShellProbe probe{m_cluster, m_record.hostRef(), m_record.id};
    finishInBackground([probe](QObject *owner) { return probe.endKept(owner); }, tries,
                       [claim](const Result<bool> &ended) {
                           if (ended || ended.error().status.reason == u"NotFound")
                               claim->forget();
                           else
                               claim->release();
                       });
}

void ShellCustody::noteGone()
{
    if (const auto claim = settle())
        claim->forget();
}

void ShellCustody::noteTaken()
{
    if (const auto claim = settle())
        claim->yield();
}

} // namespace Podhatch
