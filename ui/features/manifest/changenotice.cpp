#include "ui/features/manifest/changenotice.h"

using namespace Qt::StringLiterals;

namespace Podhatch {
namespace {

// Without what the cluster keeps up by itself.
QJsonObject substanceOf(QJsonObject object)
{
    if (object.isEmpty())
        return object;
    object.remove(u"status");
    QJsonObject metadata = object.value(u"metadata").toObject();
    for (const QString &key : {u"managedFields"_s, u"resourceVersion"_s, u"generation"_s})
        metadata.remove(key);
    QJsonObject annotations = metadata.value(u"annotations").toObject();
    annotations.remove(u"deployment.kubernetes.io/revision"); // It follows each rollout, our own included.
    metadata.insert(u"annotations", annotations);
    object.insert(u"metadata", metadata);
    return object;
}

} // namespace

ChangeNotice::ChangeNotice(QWidget *parent)
    : Notice(Form::Banner, parent)
{
    setObjectName("manifestChanged");
}

void ChangeNotice::follow(const ObjectRef &object, const QJsonObject &shown)
{
    const QJsonObject substance = substanceOf(shown);
    if (substance == m_shown)
        return;
    m_name = object.text();
    m_shown = m_reported = substance;
    hide();
    if (m_watch) {
        m_watch->lookAgain();
        return;
    }
    m_watch = new ObjectWatch(object, this);
    connect(m_watch, &ObjectWatch::seen, this, &ChangeNotice::compare);
}

void ChangeNotice::setHeld(bool isHeld)
{
    if (std::exchange(m_isHeld, isHeld) && !isHeld && m_watch)
        m_watch->lookAgain();
}

void ChangeNotice::compare(const QJsonObject &live)
{
    const QJsonObject now = substanceOf(live);
    if (m_isHeld || std::exchange(m_reported, now) == now)
        return;
    if (now == m_shown) {
        hide();
        return;
    }
    if (now.isEmpty()) {
        present("warning", Tone::Warning, {}, tr("%1 has been deleted. Its text stays here.").arg(m_name));
    } else {
        const bool isAnother = now[u"metadata"][u"uid"] != std::as_const(m_shown)[u"metadata"][u"uid"];
        present("info", Tone::Accent, {},
                isAnother ? tr("%1 has been deleted and created anew since you loaded it.").arg(m_name)
                          : tr("%1 has changed since you loaded it.").arg(m_name));
        addButton(tr("Load it again"), "loadChangedButton", [this] { emit loadRequested(); });
    }
    addDismissButton();
}

} // namespace Podhatch
