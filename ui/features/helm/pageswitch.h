#pragma once

#include <QTabBar>

namespace Podhatch {

// Chooses among the pages of one tool. It works as a bar of tabs, and looks lighter than the tools' own tabs above it.
class PageSwitch : public QTabBar
{
public:
    explicit PageSwitch(const QStringList &titles, QWidget *parent = nullptr);

protected:
    QSize tabSizeHint(int index) const override;
    QSize minimumTabSizeHint(int index) const override;
    void paintEvent(QPaintEvent *event) override;
};

} // namespace Podhatch
