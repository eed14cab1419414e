#pragma once

#include "ui/commands/actionset.h"

class QLineEdit;
class QToolButton;

namespace Podhatch {

class TextLabel;

// The bar above a table. It shortens its words as it narrows, and takes a second line only where one cannot hold it.
// That depends on its width alone, so that going to another kind never moves the rows.
class TableBar : public QWidget
{
    Q_OBJECT

public:
    TableBar(const ActionSet &tableActions, const ActionSet &objectActions, QMenu *menu, QWidget *parent = nullptr);

    void setTitle(const QString &title);
    void setCount(int shown, int all);
    void setChoosers(QWidget *choosers); // It takes the widget.
    void setShowsObjectButtons(bool shows);
    void setParts(bool isForTable, bool hasFilter); // A page has at most the filters.

    QLineEdit &field() const { return *m_field; }
    // What is typed, after "is:unhealthy" if only problems are wanted.
    QString filter() const;
    void setFilter(const QString &filter);

    QSize minimumSizeHint() const override;

signals:
    void filterChanged(); // Not for "Problems only", whose command reports itself.

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    struct Line;

    int roomForTitle() const;
    void arrange();
    void placeFilters(Line &line, int spare);
    void placeObjectButtons(Line &line);
    void placeTitle(Line &line);

    QToolButton *m_back;
    QToolButton *m_forward;
    TextLabel *m_title;
    TextLabel *m_count;
    QList<QToolButton *> m_objectButtons;
    QWidget *m_choosers = nullptr;
    QToolButton *m_problems;
    QLineEdit *m_field;
    QToolButton *m_menu;
    bool m_showsObjectButtons = true;
};

} // namespace Podhatch
