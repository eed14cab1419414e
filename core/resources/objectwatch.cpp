#include "core/resources/objectwatch.h"

namespace Podhatch {
namespace {

constexpr std::chrono::milliseconds afterAChange(300);
constexpr std::chrono::seconds betweenUnwatchedLooks(15);

} // namespace

ObjectWatch::ObjectWatch(ObjectRef object, QObject *parent)
    : QObject(parent)
    , m_object(std::move(object))
{
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &ObjectWatch::look);
    m_row.watch(m_object.cluster, ResourceQuery{m_object.kind, m_object.namespaceName}.withName(m_object.name));
    connect(&m_row, &ResourceModel::changed, this, &ObjectWatch::followRow);
}

void ObjectWatch::lookAgain()
{
    delete m_fetch;
    lookWithin(afterAChange);
}

bool ObjectWatch::isRefused() const
{
    const std::optional<Error> error = m_row.state().error;
    return error && (error->kind == Error::Kind::Forbidden || error->kind == Error::Kind::Rejected);
}

// The row only says when to look. Whether the object is gone is for the server to say.
void ObjectWatch::followRow()
{
    const size_t revision = m_row.rowCount() > 0 ? m_row.row(0).revision : 0;
    const bool isLive = m_row.state().phase == WatchState::Phase::Live;
    if (isRefused() || (isLive && std::exchange(m_revision, revision) != revision))
        lookWithin(afterAChange);
}

void ObjectWatch::lookWithin(std::chrono::milliseconds time)
{
    if (!m_timer.isActive() || m_timer.remainingTimeAsDuration() > time)
        m_timer.start(time);
}

void ObjectWatch::look()
{
    if (m_fetch) {
        lookWithin(afterAChange);
        return;
    }
    m_fetch = fetchObject(m_object, this)->then([this](const Result<QJsonObject> &json) {
        m_fetch.clear();
        const bool isKnown = json || json.error().kind == Error::Kind::NotFound;
        if (isKnown ? isRefused() : json.error().isTransient())
            lookWithin(betweenUnwatchedLooks);
        if (isKnown)
            emit seen(json ? *json : QJsonObject());
    });
}

} // namespace Podhatch
