#include "ui/features/logs/logpane.h"

#include "ui/commands/actionset.h"
#include "ui/features/logs/logstrip.h"
#include "ui/features/logs/logview.h"
#include "ui/kit/focus.h"
#include "ui/kit/toolrow.h"
#include "ui/kit/widgets.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

LogPane::LogPane(LogDocument &document, QLineEdit &filter, const ActionSet &actions, QWidget *parent)
    : QWidget(parent)
    , m_document(document)
    , m_filter(filter)
    , m_actions(actions)
    , m_view(new LogView(document))
    , m_strip(new LogStrip(document))
    , m_summary(new TextLabel({}, Tone::Muted))
    , m_note((new TextLabel)->elidedAtEnd())
    , m_back(toolButton("back", tr("Back to the matches"), "logBackButton"))
    , m_columns(toolButton(actions.action("logs.columns"), "logColumnsButton"))
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(buildStripRow());
    layout->addWidget(m_view, 1);
    layout->addWidget(buildNoteRow());
    setFocusProxy(m_view);

    auto *menu = new QMenu(this);
    menu->setObjectName("logMenu");
    actions.addTo(*menu);
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_view, &QWidget::customContextMenuRequested, menu,
            [this, menu](QPoint at) { menu->popup(m_view->viewport()->mapToGlobal(at)); });
    connect(m_view, &LogView::followingChanged, actions.action("logs.follow"), &QAction::setChecked);
    connect(m_view, &LogView::placeChanged, this, &LogPane::followPlace);
    connect(m_view, &LogView::commandRequested, this, [this](const char *id) { m_actions.action(id)->trigger(); });
    connect(m_strip, &LogStrip::chosen, m_view, &LogView::goTo);
    connect(m_strip, &LogStrip::left, m_view, [this] { m_view->setFocus(); });
    connect(m_strip, &LogStrip::counted, this, &LogPane::showSummary);

    // Half a comparison is no mistake while it is being typed.
    m_typing.setSingleShot(true);
    m_typing.callOnTimeout(this, &LogPane::showNote);
    connect(&filter, &QLineEdit::textChanged, this, [this](const QString &text) {
        m_typing.start(600);
        m_document.setFilter(text);
    });
    connect(&document, &LogDocument::refiltered, this, &LogPane::showNote);
}

QWidget *LogPane::buildStripRow()
{
    m_summary->setObjectName("logSummary");
    m_summary->setContentsMargins(2 * Metric::step, 0, Metric::step, 0);
    auto *row = new ToolRow;
    row->add(m_strip, 1);
    row->add(m_summary);
    row->add(toolButton(m_actions.action("logs.previousError"), "previousErrorButton"));
    row->add(toolButton(m_actions.action("logs.nextError"), "nextErrorButton"));
    row->add(m_columns);
    row->addLabelled(m_actions.action("logs.raw"), "rawButton");
    return row;
}

QWidget *LogPane::buildNoteRow()
{
    m_note->setObjectName("logNote");
    m_back->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(m_back, &QToolButton::clicked, this, &LogPane::toggleContext);
    m_noteRow = new QWidget;
    m_noteRow->setAutoFillBackground(true);
    m_noteRow->setBackgroundRole(QPalette::AlternateBase);
    m_noteRow->setMinimumHeight(Metric::row + Metric::step);
    auto *layout = new QHBoxLayout(m_noteRow);
    layout->setContentsMargins(3 * Metric::step, 0, 2 * Metric::step, 0);
    layout->addWidget(m_note, 1);
    layout->addWidget(m_back);
    m_noteRow->hide();
    return m_noteRow;
}

void LogPane::followPlace()
{
    const LogBuffer &buffer = m_document.buffer();
    const qint64 likeliest = m_view->likeliest();
    m_strip->setPlace(buffer.at(m_document.numberAt(m_view->topRow())).time,
                      buffer.at(m_document.numberAt(m_view->bottomRow())).time, buffer.at(likeliest).time);
    const std::optional<LogRow::Field> field = m_view->currentField();
    const bool canFilter = field && !LogFilter::termFor(QString::fromUtf8(field->key), {}).isEmpty();
    m_actions.action("logs.keep")->setEnabled(canFilter);
    m_actions.action("logs.hide")->setEnabled(canFilter);
    m_actions.action("logs.column")->setEnabled(field.has_value());
    m_actions.action("logs.fields")
        ->setEnabled(buffer.at(likeliest).mark.shape == LogShape::Fields && !m_actions.action("logs.raw")->isChecked());
}

void LogPane::showSummary()
{
    const LogHistogram::Bucket &total = m_strip->histogram().total;
    QStringList parts;
    if (m_document.isNarrowed())
        parts << (total.lines == 1 ? tr("1 match") : tr("%Ln matches", nullptr, int(total.lines)));
    // Lines without a level may be about errors too, so their absence is not announced.
    if (total.errors > 0)
        parts << countOfErrors(total.errors);
    m_summary->setText(parts.join(u" · "_s));
}

void LogPane::showNote()
{
    const bool isLifted = m_document.isFilterLifted();
    const QString problem = m_typing.isActive() ? QString() : m_document.filter().problem();
    m_actions.action("logs.context")->setEnabled(!m_document.filter().isEmpty());
    m_actions.action("logs.context")->setChecked(isLifted);
    m_filter.setAccessibleDescription(problem);
    if (!isLifted)
        m_view->setMarked(-1);
    const FocusKeeper keeper(*this);
    m_note->setText(isLifted ? tr("All lines are shown, without the filter.") : problem);
    m_note->setTone(isLifted ? Tone::Muted : Tone::Warning);
    m_back->setVisible(isLifted);
    m_noteRow->setVisible(isLifted || !problem.isEmpty());
}

void LogPane::toggleContext()
{
    const bool lifts = !m_document.isFilterLifted();
    const qint64 number = lifts ? m_view->likeliest() : m_view->marked();
    m_document.setFilterLifted(lifts && number >= 0);
    layout()->activate(); // The note has changed the room for lines.
    m_view->setMarked(m_document.isFilterLifted() ? number : -1);
    m_view->goTo(number);
    m_view->setFocus();
}

void LogPane::filterByField(bool keeps)
{
    const std::optional<LogRow::Field> field = m_view->currentField();
    if (!field)
        return;
    const qint64 number = m_view->current();
    const QString term = LogFilter::termFor(QString::fromUtf8(field->key), QString::fromUtf8(field->value.left(1000)));
    m_filter.setText(QString(m_filter.text() + (keeps ? " "_L1 : " !"_L1) + term).trimmed());
    if (keeps)
        m_view->goTo(number);
}

void LogPane::toggleColumn()
{
    if (const std::optional<LogRow::Field> field = m_view->currentField())
        m_view->toggleColumn(field->key);
}

void LogPane::chooseColumns()
{
    auto *menu = new QMenu(this);
    menu->setObjectName("logColumnsMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const QByteArrayList shown = m_view->columns();
    QByteArrayList others = m_view->keysOnScreen();
    others.removeIf([&shown](const QByteArray &key) { return shown.contains(key); });
    std::ranges::sort(others);
    for (const QByteArray &key : shown + others) {
        QAction *action = menu->addAction(withoutMnemonics(fieldText(key, 80).replace(u'\t', u' ')), m_view,
                                          [this, key] { m_view->toggleColumn(key); });
        action->setCheckable(true);
        action->setChecked(shown.contains(key));
    }
    if (menu->isEmpty())
        menu->addAction(tr("The lines on screen have no other fields"))->setEnabled(false);
    menu->popup(m_columns->mapToGlobal(m_columns->rect().bottomLeft()));
}

void LogPane::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape && m_document.isFilterLifted())
        toggleContext();
    else
        QWidget::keyPressEvent(event);
}

} // namespace Podhatch
