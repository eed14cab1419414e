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
    m_claim ? detach() : end();
}

void ShellCustody::noteAttached(const QByteArray &id)
{
    m_record.id = id;
    m_record.left = {};
    save();
}

void ShellCustody::identifyContainer()
{
    if (m_isIdentified || !m_record.instance.isEmpty())
        return;
    Pod::fetch(m_cluster, m_record.container.namespaceName, m_record.container.pod, this)
        ->then([this](const Result<Pod> &pod) {
            m_isIdentified = pod || !pod.error().isTransient();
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
    if (!m_claim || m_isSettled)
        return;
    m_claim->save(m_record, this)->then([this](const Result<Done> &saved) {
        if (!saved)
            emit warned(
                {saved.error().kind, saved.error().message, tr("This shell will not be offered after a restart.")});
    });
}

void ShellCustody::detach()
{
    if (settle() && m_claim)
        m_claim->release();
}

void ShellCustody::end(int tries)
{
    if (!settle())
        return;
    const ShellProbe probe{m_cluster, m_record.hostRef(), m_record.id};
    finishInBackground([probe](QObject *owner) { return probe.endKept(owner); }, tries,
                       [claim = m_claim](const Result<bool> &ended) {
                           if (claim && (ended || ended.error().status.reason == u"NotFound"))
                               claim->forget();
                           else if (claim)
                               claim->release();
                       });
}

void ShellCustody::noteGone()
{
    if (settle() && m_claim)
        m_claim->forget();
}

void ShellCustody::noteTaken()
{
    if (settle() && m_claim)
        m_claim->yield();
}

} // namespace Podhatch
