#include "ui/features/tabs/tablabels.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "ui/commands/desk.h"
#include "ui/features/tabs/tabnames.h"
#include "ui/features/tabs/waitingtab.h"
#include "ui/views/contextcolour.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype longestLabel = 120;

QList<ContextId> contextsOf(const QWidget &tool)
{
    const auto *about = dynamic_cast<const HasSubject *>(&tool);
    return about ? about->contexts() : QList<ContextId>();
}

QString namespaceOfTab(const QWidget &tool)
{
    if (const auto *waiting = qobject_cast<const WaitingTab *>(&tool))
        return waiting->saved().namespaceName;
    const auto *about = dynamic_cast<const HasSubject *>(&tool);
    return about ? about->subject().objects.value(0).namespaceName : QString();
}

// A tool that spans contexts takes the colour of the production one.
QColor colourOfTab(const QWidget &tool, const Workspace &workspace)
{
    QColor colour;
    for (const ContextId &id : contextsOf(tool)) {
        if (const ContextMarks marks = workspace.marksOf(id); marks.isProduction || !colour.isValid())
            colour = colourOf(marks);
    }
    return colour;
}

} // namespace

void setIconOfTab(QWidget &tool, const char *iconName)
{
    tool.setProperty("tabIcon", QByteArray(iconName));
}

QByteArray iconNameOfTab(const QWidget &tool)
{
    return tool.property("tabIcon").toByteArray();
}

QIcon iconOfTab(const QWidget &tool)
{
    if (connectionOf(tool) == TabConnection::Dead)
        return icon("unplugged", Tone::Bad);
    if (tool.isWindowModified())
        return icon("dot", Tone::Warning);
    return icon(iconNameOfTab(tool).constData());
}

QString stateOfTab(const QWidget &tool)
{
    switch (connectionOf(tool)) {
    case TabConnection::Dead:
        return TabStrip::tr("Not connected");
    case TabConnection::Waiting:
        return TabStrip::tr("Waiting to connect");
    case TabConnection::Usual:
        break;
    }
    return tool.isWindowModified() ? TabStrip::tr("Not saved") : QString();
}

QString spokenTitle(const QWidget &tool)
{
    const QString title = bounded(tool.windowTitle(), longestLabel);
    const QString state = stateOfTab(tool);
    return state.isEmpty() ? title : u"%1 (%2)"_s.arg(title, state);
}

QList<TabStrip::Label> labelsOf(const QList<const QWidget *> &tools, const QWidget *current, const Workspace &workspace)
{
    const QString separator = u" · "_s;
    QList<TabNames> choices;
    for (const QWidget *tool : tools) {
        const QString full = tool->windowTitle().section(separator, 0, 0);
        const QString brief = tabName(*tool);
        choices.append({QString::fromLatin1(iconNameOfTab(*tool)),
                        bounded(brief.isEmpty() ? full : brief, longestLabel), bounded(full, longestLabel),
                        bounded(printable(namespaceOfTab(*tool)), longestLabel),
                        bounded(printable(contextsOf(*tool).value(0).name), longestLabel)});
    }
    const QStringList names = tellingNames(choices);
    QList<TabStrip::Label> labels;
    for (qsizetype index = 0; index < tools.size(); ++index) {
        const QWidget &tool = *tools[index];
        QString remark = tool.windowTitle().section(separator, 1);
        if (names[index].endsWith(separator + remark))
            remark.clear();
        const bool isDead = connectionOf(tool) == TabConnection::Dead;
        const Tone usual = &tool == current ? Tone::Text : Tone::Muted;
        labels.append({names[index], bounded(remark, longestLabel),
                       icon(iconNameOfTab(tool).constData(), isDead ? Tone::Bad : usual), colourOfTab(tool, workspace),
                       connectionOf(tool) == TabConnection::Waiting, isDead, tool.isWindowModified()});
    }
    return labels;
}

} // namespace Podhatch
