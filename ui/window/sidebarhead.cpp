#include "ui/window/sidebarhead.h"

#include "ui/kit/navigationlook.h"
#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"

#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace Podhatch {

namespace {

// It looks like the field that it leads to.
class PaletteButton : public QToolButton
{
public:
    explicit PaletteButton(QAction *action)
    {
        setObjectName("paletteButton");
        setDefaultAction(action);
        setAccessibleName(SidebarHead::tr("Go to anything"));
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFixedHeight(Metric::control);
        setAttribute(Qt::WA_Hover);
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        paintCard(painter, rect(), colourOf(Token::Page),
                  blend(colourOf(Token::Line), colourOf(Token::QuietText), underMouse() ? 0.5 : 0));
        Podhatch::icon("search", Tone::Muted).paint(&painter, {2 * Metric::step, 0, 16, height()});
        const QRect words = rect().adjusted(8 * Metric::step, 0, -Metric::step, 0);
        painter.setPen(colourOf(Token::QuietText));
        painter.drawText(words, Qt::AlignVCenter,
                         fontMetrics().elidedText(accessibleName(), Qt::ElideRight, words.width()));
        if (hasFocus())
            paintFocusRing(painter, rect());
    }
};

} // namespace

SidebarHead::SidebarHead(QAction *palette, QAction *menu, QAction *switchContext, QWidget *rail, QWidget *parent)
    : QWidget(parent)
    , m_menuButton(toolButton(menu, "menuButton"))
{
    m_menuButton->setFixedSize(Metric::control, Metric::control);
    auto *top = new QHBoxLayout;
    top->setContentsMargins(2 * Metric::step, 3 * Metric::step, 2 * Metric::step, 2 * Metric::step);
    top->setSpacing(Metric::step);
    top->addWidget(new PaletteButton(palette), 1);
    top->addWidget(m_menuButton);

    auto *title = new TextLabel(tr("Clusters"), Tone::Muted);
    title->setFont(smallerFont(font(), QFont::DemiBold));
    QToolButton *search = toolButton(switchContext, "switchContextButton");
    search->setIconSize({14, 14});
    search->setFixedSize(Metric::control, 6 * Metric::step);
    auto *heading = new QHBoxLayout;
    heading->setContentsMargins(navigationInset, 0, 2 * Metric::step, 0);
    heading->addWidget(title, 1);
    heading->addWidget(search);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, Metric::step);
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addLayout(heading);
    layout->addWidget(rail);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

QPoint SidebarHead::menuPosition() const
{
    return isVisible() ? m_menuButton->mapToGlobal(m_menuButton->rect().bottomLeft()) : window()->mapToGlobal(QPoint());
}

} // namespace Podhatch
