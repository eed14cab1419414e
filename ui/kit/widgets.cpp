#include "ui/kit/widgets.h"

#include "core/base/boundedtext.h"

#include <QAction>
#include <QEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QShortcut>
#include <QToolButton>
#include <QTreeView>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int widestLabel = 720;
constexpr int widestDemand = 360; // What a label may add to the least width of its window.

class RoomyRows : public BoundedCells
{
public:
    using BoundedCells::BoundedCells;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const int height = std::max(Metric::row, option.fontMetrics.height() + 10);
        return {QStyledItemDelegate::sizeHint(option, index).width() + 4 * Metric::step, height};
    }
};

} // namespace

TextLabel::TextLabel(const QString &text, Tone tone, QWidget *parent)
    : QLabel(parent)
    , m_tone(tone)
{
    setTextFormat(Qt::PlainText);
    setForegroundRole(QPalette::WindowText);
    setText(text);
    setTone(tone);
}

void TextLabel::setText(const QString &text)
{
    m_whole = text;
    QLabel::setText(wordWrap() ? boundedProse(text, m_most) : bounded(text, 400));
}

void TextLabel::setTone(Tone tone)
{
    m_tone = tone;
    if (palette().color(QPalette::Active, QPalette::WindowText) == colourOf(tone))
        return;
    QPalette toned;
    for (const QPalette::ColorGroup group : {QPalette::Active, QPalette::Inactive})
        toned.setColor(group, QPalette::WindowText, colourOf(tone));
    setPalette(toned);
}

TextLabel *TextLabel::bold(qreal scale)
{
    QFont stronger = font();
    stronger.setWeight(QFont::DemiBold);
    stronger.setPointSizeF(stronger.pointSizeF() * scale);
    setFont(stronger);
    return this;
}

TextLabel *TextLabel::paragraph()
{
    setWordWrap(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setMinimumWidth(80); // A long path must not widen the window.
    setText(m_whole);
    return this;
}

TextLabel *TextLabel::atMost(int lines)
{
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setMaximumHeight(lines * (fontMetrics().lineSpacing() + 1));
    m_most = lines * 100;
    setText(m_whole);
    return this;
}

TextLabel *TextLabel::lengthy()
{
    m_most = 50'000;
    setText(m_whole);
    return this;
}

TextLabel *TextLabel::elided()
{
    m_elided = true;
    setMinimumWidth(40);
    return this;
}

TextLabel *TextLabel::elidedAtEnd()
{
    m_elideMode = Qt::ElideRight;
    return elided();
}

QSize TextLabel::sizeHint() const
{
    return QLabel::sizeHint().boundedTo({widestLabel, QWIDGETSIZE_MAX});
}

QSize TextLabel::minimumSizeHint() const
{
    return QLabel::minimumSizeHint().boundedTo({widestDemand, QWIDGETSIZE_MAX});
}

void TextLabel::changeEvent(QEvent *event)
{
    QLabel::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        setTone(m_tone);
}

void TextLabel::paintEvent(QPaintEvent *event)
{
    if (m_elided || (!wordWrap() && width() >= widestDemand && width() < QLabel::sizeHint().width()))
        QPainter(this).drawText(contentsRect(), int(alignment()),
                                fontMetrics().elidedText(text(), m_elideMode, contentsRect().width() + 1));
    else
        QLabel::paintEvent(event);
}

QString BoundedCells::displayText(const QVariant &value, const QLocale &locale) const
{
    return bounded(QStyledItemDelegate::displayText(value, locale), 400);
}

IconLabel::IconLabel(int side, const QIcon &icon, QWidget *parent)
    : QWidget(parent)
    , m_icon(icon)
{
    setFixedSize(side, side);
}

void IconLabel::setIcon(const QIcon &icon)
{
    m_icon = icon;
    update();
}

void IconLabel::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    m_icon.paint(&painter, contentsRect());
}

QToolButton *toolButton(const char *iconName, const QString &text, const char *objectName)
{
    auto *button = new QToolButton;
    button->setObjectName(objectName);
    button->setIcon(icon(iconName));
    button->setIconSize({16, 16});
    button->setText(text);
    button->setToolTip(text);
    button->setAccessibleName(text);
    button->setAutoRaise(true);
    return button;
}

QToolButton *toolButton(QAction *action, const char *objectName)
{
    QToolButton *button = toolButton("menu", action->text(), objectName);
    button->setDefaultAction(action);
    return button;
}

QToolButton *menuButton(const char *iconName, const QString &text, const char *objectName, QMenu *menu)
{
    QToolButton *button = toolButton(iconName, text, objectName);
    // The button's own way of showing a menu runs a nested event loop.
    QObject::connect(button, &QToolButton::clicked, menu,
                     [button, menu] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    return button;
}

QLineEdit *filterField(const QString &hint, const char *objectName)
{
    auto *field = new QLineEdit;
    field->setObjectName(objectName);
    field->setAccessibleName(hint);
    field->setPlaceholderText(hint);
    field->setClearButtonEnabled(true);
    field->addAction(icon("search", Tone::Muted), QLineEdit::LeadingPosition);
    auto *escape = new QShortcut(Qt::Key_Escape, field, field, &QLineEdit::clear, Qt::WidgetShortcut);
    escape->setEnabled(false); // While the field is empty, the key closes its dialog.
    QObject::connect(field, &QLineEdit::textChanged, escape,
                     [escape](const QString &text) { escape->setEnabled(!text.isEmpty()); });
    return field;
}

void styleAsTable(QTreeView *view)
{
    view->setRootIsDecorated(false);
    view->setUniformRowHeights(true);
    view->setAllColumnsShowFocus(true);
    view->setFrameShape(QFrame::NoFrame);
    view->setItemDelegate(new RoomyRows(view));
    view->setSortingEnabled(true);
    view->sortByColumn(0, Qt::AscendingOrder);
    view->header()->setHighlightSections(false);
    view->header()->setResizeContentsPrecision(100);
}

QString plainToolTip(const QString &text)
{
    return "<p style='white-space:pre-wrap'>"_L1 + boundedProse(text, 2000).toHtmlEscaped() + "</p>"_L1;
}

QString withoutMnemonics(const QString &text)
{
    return bounded(text, 120).replace(u'&', "&&"_L1);
}

} // namespace Podhatch
