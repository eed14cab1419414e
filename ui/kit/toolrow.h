#pragma once

#include <QWidget>

class QBoxLayout;
class QToolButton;

namespace Podhatch {

// The controls above a view. When it is narrow, its buttons give up their words.
class ToolRow : public QWidget
{
    Q_OBJECT

public:
    explicit ToolRow(QWidget *parent = nullptr);

    void add(QWidget *widget, int stretch = 0);
    void addLabelled(QAction *action, const char *objectName); // It shows while the action is visible.

    QSize minimumSizeHint() const override;

protected:
    void resizeEvent(QResizeEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void fit();

    QBoxLayout *m_layout;
    QList<QToolButton *> m_labelled;
};

} // namespace Podhatch
