#pragma once

#include "core/logs/logdocument.h"

#include <QWidget>

class QLineEdit;
class QToolButton;

namespace Podhatch {

class ActionSet;
class LogStrip;
class LogView;
class TextLabel;

// A log's lines with the strip above them, and what can be done with one line or one field.
class LogPane : public QWidget
{
    Q_OBJECT

public:
    LogPane(LogDocument &document, QLineEdit &filter, const ActionSet &actions, QWidget *parent = nullptr);

    LogView &view() const { return *m_view; }

    void toggleContext();
    void filterByField(bool keeps);
    void toggleColumn();
    void chooseColumns();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    QWidget *buildStripRow();
    QWidget *buildNoteRow();
    void followPlace();
    void showSummary();
    void showNote();

    LogDocument &m_document;
    QLineEdit &m_filter;
    const ActionSet &m_actions;
    LogView *m_view;
    LogStrip *m_strip;
    TextLabel *m_summary;
    QWidget *m_noteRow = nullptr;
    TextLabel *m_note;
    QToolButton *m_back;
    QToolButton *m_columns;
    QTimer m_typing;
};

} // namespace Podhatch
