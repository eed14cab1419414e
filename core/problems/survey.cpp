#include "core/problems/survey.h"

#include "core/problems/surveyor.h"
#include "core/threads/threads.h"

namespace Podhatch {

ClusterSurvey::ClusterSurvey(ClusterPtr cluster, QStringList namespaces, QObject *parent)
    : QObject(parent)
    , m_cluster(std::move(cluster))
    , m_namespaces(std::move(namespaces))
    , m_mailbox(std::make_shared<Mailbox>(this))
{
}

ClusterSurvey::~ClusterSurvey()
{
    m_mailbox->close();
    stop();
}

void ClusterSurvey::start()
{
    if (m_surveyor)
        return;
    m_isRefreshing |= m_survey.isComplete && !m_survey.failure;
    if (!m_isRefreshing)
        m_survey = {};
    m_survey.isComplete = false;
    const auto sink = [this, mailbox = m_mailbox, run = m_run](const Survey &survey) {
        mailbox->post([this, run, survey] {
            if (run == m_run)
                take(survey);
        });
    };
    m_surveyor = new QObject;
    m_surveyor->moveToThread(ioThread());
    QMetaObject::invokeMethod(
        m_surveyor,
        [scope = m_surveyor, cluster = m_cluster, namespaces = m_namespaces, sink] {
            new Surveyor(cluster, namespaces, true, sink, scope);
        },
        Qt::QueuedConnection);
}

void ClusterSurvey::stop()
{
    ++m_run;
    if (m_surveyor)
        std::exchange(m_surveyor, nullptr)->deleteLater();
}

void ClusterSurvey::take(const Survey &survey)
{
    if (m_isRefreshing && !survey.isComplete && !survey.failure)
        return;
    m_isRefreshing = false;
    m_survey = survey;
    emit changed();
}

Job<Survey> *surveyOnce(const ClusterPtr &cluster, const QStringList &namespaces, QObject *owner)
{
    return runOnIoThread<Survey>(owner, [cluster, namespaces](QObject *scope) {
        auto *job = new Job<Survey>(scope);
        const auto sink = [job](const Survey &survey) {
            if (survey.failure)
                job->finish(*survey.failure);
            else if (survey.isComplete)
                job->finish(survey);
        };
        new Surveyor(cluster, namespaces, false, sink, job);
        return job;
    });
}

} // namespace Podhatch
